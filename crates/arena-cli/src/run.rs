//! Playing a contest for a user: its options, its progress and its outputs.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::panic;
use std::path::PathBuf;
use std::sync::Once;

use clap::{Args, value_parser};
use game_core::Game;
use match_runner::{Contest, Played};

use crate::explain::Explainer;
use crate::games_csv::GamesCsv;
use crate::{Error, HostArgs, print, print_json, progress_bar, report_text, show_output};

#[derive(Args)]
pub(crate) struct RunArgs {
    /// Board i has the seed S + i [default: drawn, and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many games to play at once [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The metric on which to compare the bots
    #[arg(long, value_name = "NAME")]
    metric: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Write a row for each bot in each game
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// After each game, show what outside bots printed in it
    #[arg(long)]
    show_output: bool,
    #[command(flatten)]
    pub(crate) host: HostArgs,
}

impl RunArgs {
    pub(crate) fn play<G: Game>(&self, contest: Contest<G>) -> Result<(), Error> {
        self.run(contest, false)
    }

    pub(crate) fn play_explained<G: Game>(&self, contest: Contest<G>) -> Result<(), Error> {
        self.run(contest, true)
    }

    fn run<G: Game>(&self, mut contest: Contest<G>, explained: bool) -> Result<(), Error> {
        contest = contest.seed(seed_or_random(self.seed));
        if let Some(threads) = self.threads.and_then(|threads| NonZeroUsize::new(threads.into())) {
            contest = contest.threads(threads);
        }
        if let Some(metric) = &self.metric {
            contest = contest.metric(metric);
        }
        let mut csv =
            self.csv.as_deref().map(|path| GamesCsv::create(path, G::METRICS)).transpose()?;

        let mut store = |played: Played| {
            if self.show_output {
                show_output(played.names, played.record);
            }
            csv.as_mut().map_or(Ok(()), |csv| csv.add(played))
        };
        show_first_panic_only();
        let report = if explained {
            let mut explainer = Explainer::new(self.json);
            let report = contest.run_watched(|turn| explainer.show(&turn), store);
            report.inspect(|_| explainer.finish())
        } else {
            let bar = progress_bar(contest.total_games(), "games");
            contest.run_with(|played| {
                bar.inc(1);
                store(played)
            })
        };

        let report = report.map_err(explain::<G>)?;
        // Each output is tried even if the other fails, so that the run is not lost.
        let stored = csv.map_or(Ok(()), GamesCsv::commit);
        if self.json { print_json(&report) } else { print(&report_text::render(&report)) }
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
