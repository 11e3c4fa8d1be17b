//! Playing a contest for a user: its options, its progress and its outputs.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::panic;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use clap::{Args, value_parser};
use game_core::{Game, Turn};
use match_runner::{Contest, Ledger, Played, Report, Shard};

use crate::command_line::Given;
use crate::games_csv::GamesCsv;
use crate::{Error, HostArgs, print, print_json, progress_bar, report_text, show_output};

#[derive(Args)]
pub(crate) struct RunArgs {
    /// Board i has the seed S + i [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    pub(crate) seed: Option<u64>,
    /// How many games to play at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The metric on which to compare the bots
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,
    /// Write a row for each bot in each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// After each game, show what outside bots printed in it
    #[arg(long)]
    pub(crate) show_output: bool,
    #[command(flatten)]
    pub(crate) host: Given<HostArgs>,
}

impl RunArgs {
    pub(crate) fn play<G: Game>(&self, contest: Contest<G>) -> Result<(), Error> {
        let mut run = self.start(contest)?;
        let report = run.unwatched()?;
        run.finish(&report)
    }

    pub(crate) fn start<'a, G: Game>(
        &'a self,
        contest: Contest<'a, G>,
    ) -> Result<Run<'a, G>, Error> {
        let seed = seed_or_random(self.seed);
        let mut contest = contest.seed(seed);
        if let Some(threads) = self.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
            contest = contest.threads(threads);
        }
        if let Some(metric) = &self.metric {
            contest = contest.metric(metric);
        }
        let csv = self.csv.as_deref().map(|path| GamesCsv::create(path, G::METRICS)).transpose()?;
        show_first_panic_only();
        let ledger = Mutex::new(contest.schedule().and_then(Ledger::new).map_err(explain::<G>)?);
        Ok(Run { contest, seed, ledger, args: self, csv, shows_output: self.show_output })
    }
}

/// A contest with its options applied and its files open.
pub(crate) struct Run<'a, G> {
    pub(crate) contest: Contest<'a, G>,
    pub(crate) seed: u64,
    ledger: Mutex<Ledger>,
    args: &'a RunArgs,
    csv: Option<GamesCsv>,
    shows_output: bool,
}

impl<G: Game> Run<'_, G> {
    /// Plays under a progress bar.
    pub(crate) fn unwatched(&mut self) -> Result<Report, Error> {
        let bar = progress_bar(self.ledger().remaining(Shard::WHOLE), "games");
        let shows_output = self.shows_output;
        self.report(self.contest.run_into(&self.ledger, |played| {
            bar.inc(1);
            if shows_output {
                show_output(played.names, played.record);
            }
            Ok(())
        }))
    }

    /// Shows each turn to `watcher`, and each finished game to `observer`.
    pub(crate) fn watched(
        &mut self,
        watcher: impl FnMut(Turn<G>) + Send,
        mut observer: impl FnMut(Played) + Send,
    ) -> Result<Report, Error> {
        let shows_output = self.shows_output;
        self.report(self.contest.run_watched(&self.ledger, watcher, |played| {
            observer(played);
            if shows_output {
                show_output(played.names, played.record);
            }
            Ok(())
        }))
    }

    fn report(&self, outcome: Result<(), match_runner::Error>) -> Result<Report, Error> {
        outcome
            .and_then(|()| self.ledger().report().ok_or(match_runner::Error::Empty))
            .map_err(explain::<G>)
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Leaves `--show-output` to the caller, who has the screen.
    pub(crate) fn hold_back_output(&mut self) {
        self.shows_output = false;
    }

    /// Stores the table and prints the report.
    pub(crate) fn finish(&mut self, report: &Report) -> Result<(), Error> {
        // Each output is tried even if the other fails, so that the run is not lost.
        let stored = self.csv.take().map_or(Ok(()), |mut csv| {
            self.ledger().for_each(|played| csv.add(played)).map_err(Error::failure)?;
            csv.commit()
        });
        if self.args.json { print_json(report) } else { print(&report_text::render(report)) }
            .and(stored)
    }
}

/// A bot that panics in every game would bury the report, which counts them all.
fn show_first_panic_only() {
    let (usual, first) = (panic::take_hook(), Once::new());
    panic::set_hook(Box::new(move |info| first.call_once(|| usual(info))));
}

fn explain<G: Game>(error: match_runner::Error) -> Error {
    match error {
        match_runner::Error::UnknownMetric(name) => {
            Error::unknown("metric", &name, G::METRICS.iter().map(|metric| metric.name))
        }
        match_runner::Error::Observer(cause) => Error::failure(cause),
        other => Error::input(other),
    }
}

/// The user's seed, or a fresh one short enough to type again.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
}
