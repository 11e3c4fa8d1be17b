use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use game_core::{Contestant, Game, Record, Referee, SetupError, Turn};
use match_stats::Sprt;

use crate::entrant::number_equal_names;
use crate::schedule::Plan;
use crate::{Entrant, Error, Format, Ledger, Played, Report, Schedule, Shard, pool};

type StartReferee<G> = fn(&G, u64, Vec<Box<dyn Contestant<G>>>) -> Result<Referee<G>, SetupError>;

/// Games to be played: which bots, in which seats, on which boards.
#[must_use]
pub struct Contest<'a, G> {
    game: &'a G,
    entrants: Vec<Entrant<G>>,
    /// For each entrant, who takes the seat after it. Empty if nobody does.
    opponents: Vec<Entrant<G>>,
    format: Format,
    references: Option<usize>,
    seed: u64,
    boards: u32,
    threads: NonZeroUsize,
    metric: Option<String>,
    sprt: Option<Sprt>,
    shard: Shard,
    cancel: Option<&'a AtomicBool>,
}

impl<'a, G: Game> Contest<'a, G> {
    /// All the entrants in one game, seated in the order given.
    pub fn together(game: &'a G, entrants: Vec<Entrant<G>>) -> Self {
        Self::new(game, entrants, Format::Together)
    }

    /// Each entrant alone, on the same boards as the others.
    pub fn apart(game: &'a G, entrants: Vec<Entrant<G>>) -> Self {
        Self::new(game, entrants, Format::Apart)
    }

    /// Head to head. Each board is played from both seats, so a lucky start favours neither bot.
    pub fn duel(game: &'a G, a: Entrant<G>, b: Entrant<G>) -> Self {
        Self::new(game, vec![a, b], Format::Duel)
    }

    /// A duel for every pair, on the same boards.
    pub fn round_robin(game: &'a G, entrants: Vec<Entrant<G>>) -> Self {
        Self::new(game, entrants, Format::RoundRobin)
    }

    /// A duel between the first entrant and each other, on the same boards.
    pub fn gauntlet(game: &'a G, entrants: Vec<Entrant<G>>) -> Self {
        Self::new(game, entrants, Format::Gauntlet)
    }

    /// A duel between each entrant and each reference, on the same boards.
    pub fn with_references(
        game: &'a G,
        entrants: Vec<Entrant<G>>,
        references: Vec<Entrant<G>>,
    ) -> Self {
        let count = references.len();
        Self { references: Some(count), ..Self::round_robin(game, [entrants, references].concat()) }
    }

    fn new(game: &'a G, mut entrants: Vec<Entrant<G>>, format: Format) -> Self {
        number_equal_names(&mut entrants);
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self {
            game,
            entrants,
            opponents: Vec::new(),
            format,
            references: None,
            seed: 0,
            boards: 1,
            threads,
            metric: None,
            sprt: None,
            shard: Shard::WHOLE,
            cancel: None,
        }
    }

    /// Gives each entrant an opponent, who plays the other side and is not measured. With several,
    /// each entrant meets each, under a name such as `planner vs chase`.
    pub fn against(mut self, mut opponents: Vec<Entrant<G>>) -> Self {
        if opponents.is_empty() {
            return self;
        }
        number_equal_names(&mut opponents);
        for entrant in std::mem::take(&mut self.entrants) {
            for opponent in &opponents {
                let mut entrant = entrant.clone();
                if opponents.len() > 1 {
                    entrant.name = format!("{} vs {}", entrant.name, opponent.name);
                }
                self.entrants.push(entrant);
                self.opponents.push(opponent.clone());
            }
        }
        Self { format: Format::Apart, ..self }
    }

    /// Board `i` has the seed `seed + i`. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many boards are played. The default is 1.
    pub fn boards(self, boards: u32) -> Self {
        Self { boards, ..self }
    }

    /// How many games are played at once. The default is one a core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// The metric on which bots are compared. The default is `score` for bots that meet, where the
    /// game has one, and otherwise the game's first metric.
    pub fn metric(self, name: impl Into<String>) -> Self {
        Self { metric: Some(name.into()), ..self }
    }

    /// Ends a duel as soon as this test decides.
    pub fn sprt(self, test: Sprt) -> Self {
        Self { sprt: Some(test), ..self }
    }

    /// Plays only one share of the games.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Once `flag` is set, the games under way are dropped at their next turn, and the run ends
    /// with [`Error::Cancelled`]. The ledger keeps the games that had ended.
    pub fn cancel(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Which games there are.
    ///
    /// # Errors
    /// If the metric is unknown.
    pub fn schedule(&self) -> Result<Schedule, Error> {
        let bots_meet = self.format != Format::Apart && self.entrants.len() > 1;
        Ok(Schedule {
            game: G::NAME.to_owned(),
            metrics: G::METRICS
                .iter()
                .map(|metric| (metric.name.to_owned(), metric.better))
                .collect(),
            format: self.format,
            bots: names(&self.entrants),
            opponents: names(&self.opponents),
            seed: self.seed,
            boards: self.boards,
            metric: metric_index::<G>(self.metric.as_deref(), bots_meet)?,
            sprt: self.sprt,
            one_board: self.game.has_one_board(),
            references: self.references,
        })
    }

    /// Who sits where in a game between these entrants, the opponent included.
    pub fn seated(&self, lineup: &[usize]) -> impl Iterator<Item = &Entrant<G>> {
        let opponent = lineup.first().and_then(|&first| self.opponents.get(first));
        lineup.iter().filter_map(|&entrant| self.entrants.get(entrant)).chain(opponent)
    }

    /// Plays all the games.
    ///
    /// # Errors
    /// If there is nothing to play, the metric is unknown, or a game cannot start.
    pub fn run(&self) -> Result<Report, Error> {
        let ledger = Mutex::new(Ledger::new(self.schedule()?)?);
        self.run_into(&ledger, |_| Ok(()))?;
        ledger.into_inner().unwrap_or_else(PoisonError::into_inner).report().ok_or(Error::Empty)
    }

    /// Plays the games that `ledger` lacks. Each is shown to `observer` as it ends, and then entered,
    /// both under the ledger's lock. Another thread may take a report from it meanwhile.
    ///
    /// # Errors
    /// If the ledger is another contest's, a game cannot start, or the observer fails.
    pub fn run_into(
        &self,
        ledger: &Mutex<Ledger>,
        observer: impl FnMut(Played) -> io::Result<()> + Send,
    ) -> Result<(), Error> {
        let plan = self.checked_plan(ledger)?;
        let observer = Mutex::new(observer);
        let threads = plan.games().min(self.threads.get() as u64) as usize;
        pool::for_each(self.games_left(&plan, ledger), threads, |number| {
            let record = self.play(&plan, number, Referee::start, |_| {})?;
            self.enter(&plan, number, &record, ledger, |played| lock(&observer)(played))
        })
    }

    /// As [`run_into`](Self::run_into), one game at a time, showing `watcher` each turn too.
    ///
    /// # Errors
    /// As [`run_into`](Self::run_into).
    pub fn run_watched(
        &self,
        ledger: &Mutex<Ledger>,
        mut watcher: impl FnMut(Turn<G>),
        mut observer: impl FnMut(Played) -> io::Result<()>,
    ) -> Result<(), Error> {
        let plan = self.checked_plan(ledger)?;
        for number in self.games_left(&plan, ledger) {
            let record = self.play(&plan, number, Referee::start_watched, &mut watcher)?;
            self.enter(&plan, number, &record, ledger, &mut observer)?;
        }
        Ok(())
    }

    fn play(
        &self,
        plan: &Plan,
        number: u64,
        start: StartReferee<G>,
        mut watcher: impl FnMut(Turn<G>),
    ) -> Result<Record, Error> {
        let seed = plan.seed(number);
        let bots = self.seated(plan.lineup(number)).map(Entrant::bot).collect();
        let mut referee =
            start(self.game, seed, bots).map_err(|cause| Error::Setup { seed, cause })?;
        watcher(referee.last_turn());
        while !referee.is_over(self.game) {
            self.check_not_cancelled()?;
            referee.step(self.game);
            watcher(referee.last_turn());
        }
        Ok(referee.finish(self.game))
    }

    fn check_not_cancelled(&self) -> Result<(), Error> {
        let is_cancelled = self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_cancelled { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// The ledger's plan, if it is this contest's.
    fn checked_plan(&self, ledger: &Mutex<Ledger>) -> Result<Plan, Error> {
        // A ledger from an older journal does not know this.
        lock(ledger).plan.schedule.one_board = self.game.has_one_board();
        let plan = lock(ledger).plan.clone();
        if plan.schedule == self.schedule()? { Ok(plan) } else { Err(Error::Inconsistent) }
    }

    fn games_left(&self, plan: &Plan, ledger: &Mutex<Ledger>) -> impl Iterator<Item = u64> + Send {
        let is_open = |_: &u64| lock(ledger).accepted.is_none();
        plan.order(self.shard).take_while(is_open).filter(|&game| !lock(ledger).has(game))
    }

    fn enter(
        &self,
        plan: &Plan,
        number: u64,
        record: &Record,
        ledger: &Mutex<Ledger>,
        observer: impl FnOnce(Played) -> io::Result<()>,
    ) -> Result<(), Error> {
        let lineup = plan.lineup(number);
        let played = Played { number, names: &plan.names(lineup), measured: lineup.len(), record };
        let mut ledger = lock(ledger);
        // Where Ctrl-C reaches the bots too, their deaths must not count as crashes.
        self.check_not_cancelled()?;
        observer(played).map_err(Error::Observer)?;
        ledger.add(number, record)
    }
}

/// The index of the metric of this `name`, or of the default one.
///
/// # Errors
/// If the game has no such metric.
#[doc(hidden)] // Shared with arena-contest, and no part of our interface.
pub fn metric_index<G: Game>(name: Option<&str>, bots_meet: bool) -> Result<usize, Error> {
    let find = |name: &str| G::METRICS.iter().position(|metric| metric.name == name);
    match name {
        Some(name) => find(name).ok_or_else(|| Error::UnknownMetric(name.to_owned())),
        None if bots_meet => Ok(find("score").unwrap_or(0)),
        None => Ok(0),
    }
}

fn names<'a, G: 'a>(entrants: impl IntoIterator<Item = &'a Entrant<G>>) -> Vec<String> {
    entrants.into_iter().map(|entrant| entrant.name.clone()).collect()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
