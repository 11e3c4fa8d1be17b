//! Playing a series whose bots are loaded.

use std::io;
use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use game_core::{Game, Turn};
use match_runner::journal::Header;
use match_runner::{Contest, Entrant, Format, Ledger, Played, Shard};
use match_stats::Sprt;
use replay_view::{Advisor, Recorder, Replay};

use super::journal::RunJournal;
use super::replays::worst_and_best;
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::results::{Notes, Results};

/// A series that is ready to play. One thread may take its results while another plays it.
pub struct Run<G> {
    game: G,
    plan: Plan<G>,
    notes: Notes,
    ledger: Arc<Mutex<Ledger>>,
    journal: Mutex<Option<RunJournal>>,
    delegated_header: Option<Header>,
}

/// Each seat that is advised, with its advisor.
pub(super) type Advisors<G> = Vec<(usize, Entrant<G>)>;

/// Who plays, and on which boards.
pub(super) struct Plan<G> {
    pub(super) format: Format,
    pub(super) entrants: Vec<Entrant<G>>,
    pub(super) opponents: Vec<Entrant<G>>,
    pub(super) advisors: Advisors<G>,
    pub(super) seed: u64,
    pub(super) boards: u32,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) metric: Option<String>,
    pub(super) sprt: Option<Sprt>,
    pub(super) shard: Shard,
}

impl<G: Game> Plan<G> {
    fn contest<'a>(&self, game: &'a G) -> Contest<'a, G> {
        let entrants = self.entrants.clone();
        let mut contest = match self.format {
            Format::Together => Contest::together(game, entrants),
            Format::Apart => Contest::apart(game, entrants),
            Format::Duel => Contest::duel(game, entrants[0].clone(), entrants[1].clone()),
            Format::Gauntlet => Contest::gauntlet(game, entrants),
            _ => Contest::round_robin(game, entrants),
        };
        contest = contest.against(self.opponents.clone());
        if let Some(threads) = self.threads {
            contest = contest.threads(threads);
        }
        if let Some(metric) = &self.metric {
            contest = contest.metric(metric);
        }
        if let Some(test) = self.sprt {
            contest = contest.sprt(test);
        }
        contest.seed(self.seed).boards(self.boards).shard(self.shard)
    }
}

impl<G: Game> Run<G> {
    pub(super) fn new(game: G, plan: Plan<G>, notes: Notes) -> Result<Self, Error> {
        let schedule = plan.contest(&game).schedule().map_err(explain::<G>)?;
        let ledger = Ledger::new(schedule).map_err(explain::<G>)?;
        Ok(Self {
            game,
            plan,
            notes,
            ledger: Arc::new(Mutex::new(ledger)),
            journal: Mutex::new(None),
            delegated_header: None,
        })
    }

    /// The game that is played.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The seed of the first board, which may have been drawn or taken from the journal.
    pub fn seed(&self) -> u64 {
        self.plan.seed
    }

    /// How many games have been played, in this run and in those that it resumes.
    pub fn played(&self) -> u64 {
        lock(&self.ledger).played()
    }

    /// How many games are left to play.
    pub fn remaining(&self) -> u64 {
        lock(&self.ledger).remaining(self.plan.shard)
    }

    /// The number of the first game that is left to play.
    #[doc(hidden)] // For arena-cli, and no part of our interface.
    pub fn next_game(&self) -> Option<u64> {
        lock(&self.ledger).missing(self.plan.shard).next()
    }

    /// The names in the seats of a [single game](crate::Series::play).
    #[doc(hidden)] // Likewise.
    pub fn seated_names(&self) -> Vec<String> {
        let lineup: Vec<usize> = (0..self.plan.entrants.len()).collect();
        let contest = self.plan.contest(&self.game);
        contest.seated(&lineup).map(|entrant| entrant.name().to_owned()).collect()
    }

    /// Plays the games that are left, or stops early when `cancel` is set.
    ///
    /// # Errors
    /// If a game cannot start, or the journal cannot be written. The games played so far are kept.
    pub fn play(&self, cancel: &AtomicBool, observer: Observer) -> Result<(), Error> {
        let total = self.remaining();
        let report_progress = |done| observer(Event::Progress { done, total, unit: "games" });
        report_progress(0);
        let mut done = 0;
        let contest = self.plan.contest(&self.game).cancel(cancel);
        let outcome = contest.run_into(&self.ledger, |played| {
            self.record(played, observer)?;
            done += 1;
            report_progress(done);
            Ok(())
        });
        self.finish(outcome, observer)
    }

    /// Plays the games that are left one at a time, showing `watcher` each turn.
    ///
    /// # Errors
    /// As [`play`](Self::play).
    pub fn play_watched(
        &self,
        watcher: impl FnMut(Turn<G>),
        observer: Observer,
    ) -> Result<(), Error> {
        let contest = self.plan.contest(&self.game);
        let outcome =
            contest.run_watched(&self.ledger, watcher, |played| self.record(played, observer));
        self.finish(outcome, observer)
    }

    /// Plays a [single game](crate::Series::play), and gives its replay. `watcher` is shown
    /// each turn, with the replay so far.
    ///
    /// # Errors
    /// If the game draws no board, has several opponents, cannot start, or is cancelled.
    pub fn play_recorded(
        &self,
        cancel: &AtomicBool,
        mut watcher: impl FnMut(&Turn<G>, &Replay),
        observer: Observer,
    ) -> Result<Replay, Error> {
        let seed = self.seed();
        if !Recorder::can_draw(&self.game, seed) {
            return Err(Error::input(format!("{} draws no board to watch or save", G::NAME)));
        }
        if self.remaining() > 1 {
            return Err(Error::input("a replay holds one game: name one opponent"));
        }
        let mut recorder = Recorder::new(&self.game, Some(seed), self.seated_names());
        let new_advisor =
            |(seat, entrant): &(usize, Entrant<G>)| Advisor::new(entrant.clone(), *seat, seed);
        let mut advisors: Vec<Advisor<G>> = self.plan.advisors.iter().map(new_advisor).collect();
        let watch_turn = |turn: Turn<G>| {
            recorder.watch_advised(&turn, &mut advisors);
            watcher(&turn, recorder.replay());
        };
        let mut record = None;
        let contest = self.plan.contest(&self.game).cancel(cancel);
        let outcome = contest.run_watched(&self.ledger, watch_turn, |played| {
            record = Some(played.record.clone());
            self.record(played, observer)
        });
        self.finish(outcome, observer)?;
        Ok(recorder.finish(&record.ok_or_else(|| Error::failure("no game was played"))?))
    }

    /// The results of the games played so far.
    pub fn results(&self) -> Results {
        Results::new(Arc::clone(&self.ledger), self.notes.clone())
    }

    /// Plays the first bot's worst and best games again, so that the page can show them.
    pub fn add_replays(&self, results: &mut Results, observer: Observer) {
        let scheduled = lock(&self.ledger).schedule().bots.len();
        // A partial report may leave bots out, and its numbers are then not the contest's.
        if let Some(report) = results.report().filter(|report| report.bots.len() == scheduled) {
            let contest = self.plan.contest(&self.game);
            results.replays = worst_and_best(&self.game, &contest, report, observer);
        }
    }

    /// The header of the journals of a [delegated](crate::Series::delegated_to) series.
    #[doc(hidden)] // For arena-cli's Slurm jobs, and no part of our interface.
    pub fn delegated_header(&self) -> Option<&Header> {
        self.delegated_header.as_ref()
    }

    /// Takes the results that other processes have played.
    #[doc(hidden)] // Likewise.
    pub fn set_ledger(&self, ledger: Ledger) {
        *lock(&self.ledger) = ledger;
    }

    /// A journal's header, still without the identity of the options and the bots.
    pub(super) fn bare_header(&self) -> Result<Header, Error> {
        let mut header = Header::new(lock(&self.ledger).schedule().clone(), self.plan.shard);
        header.notes = serde_json::to_value(&self.notes).map_err(Error::failure)?;
        Ok(header)
    }

    pub(super) fn resume(&mut self, journal: RunJournal, ledger: Ledger) {
        self.journal = Mutex::new(Some(journal));
        self.set_ledger(ledger);
    }

    pub(super) fn delegate(&mut self, header: Header) {
        self.delegated_header = Some(header);
    }

    fn record(&self, played: Played, observer: Observer) -> io::Result<()> {
        if let Some(journal) = lock(&self.journal).as_mut() {
            journal.append(played.number, played.record).map_err(io::Error::other)?;
        }
        observer(Event::Played(played));
        Ok(())
    }

    fn finish(
        &self,
        outcome: Result<(), match_runner::Error>,
        observer: Observer,
    ) -> Result<(), Error> {
        let synced = match lock(&self.journal).as_mut() {
            Some(journal) => journal.finish(observer),
            None => Ok(()),
        };
        match outcome {
            Ok(()) | Err(match_runner::Error::Cancelled) => Ok(synced?),
            Err(error) => Err(explain::<G>(error)),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn explain<G: Game>(error: match_runner::Error) -> Error {
    match error {
        match_runner::Error::UnknownMetric(name) => {
            Error::unknown("metric", &name, G::METRICS.iter().map(|metric| metric.name))
        }
        match_runner::Error::Observer(cause) => Error::failure(cause),
        other => Error::input(other),
    }
}
