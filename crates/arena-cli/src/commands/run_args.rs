//! The options of every command that plays.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::panic;
use std::path::PathBuf;
use std::sync::Once;

use arena_contest::{BotSpec, Error, GameOptions, RunOptions, Series};
use clap::{Args, value_parser};
use serde::Serialize;

use super::command_line::Given;
use super::host_args::HostArgs;
use crate::front_end::FrontEnd;
use crate::terminal::{print, print_json};

#[derive(Args)]
pub(crate) struct RunArgs {
    /// Write a row for each bot in each game
    #[arg(long, value_name = "FILE")]
    pub(crate) csv: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) common: CommonArgs,
}

/// Those that a class and a tuning have too.
#[derive(Args)]
pub(crate) struct CommonArgs {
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
    /// After each game, show what outside bots printed in it
    #[arg(long)]
    pub(crate) show_output: bool,
    #[command(flatten)]
    pub(crate) host: Given<HostArgs>,
}

impl CommonArgs {
    pub(super) fn apply<O: GameOptions>(&self, mut series: Series<O>) -> Series<O> {
        if let Some(seed) = self.seed {
            series = series.seed(seed);
        }
        if let Some(threads) = self.threads() {
            series = series.threads(threads);
        }
        if let Some(metric) = &self.metric {
            series = series.metric(metric);
        }
        series.host(self.host.options())
    }

    /// The same for a class or a tuning.
    pub(super) fn run_options<F: FrontEnd>(
        &self,
        games: Option<u32>,
        against: &[String],
        options: &Given<F>,
    ) -> Result<RunOptions<F::Game>, Error> {
        let mut run = RunOptions::default();
        run.games = games;
        run.seed = self.seed;
        run.threads = self.threads();
        run.metric.clone_from(&self.metric);
        run.against = BotSpec::parse_all(against)?;
        run.host = self.host.options();
        run.typed_flags = Some(options.by_flag());
        Ok(run)
    }

    /// Prints a result as text, or as JSON.
    pub(super) fn show(&self, result: &(impl Serialize + Display)) -> Result<(), Error> {
        if self.json { print_json(result) } else { print(&result.to_string()) }
    }

    fn threads(&self) -> Option<NonZeroUsize> {
        NonZeroUsize::new(self.threads?.into())
    }
}

/// A bot that panics in every game would bury the report, which counts them all.
pub(super) fn show_first_panic_only() {
    let usual_hook = panic::take_hook();
    let first = Once::new();
    panic::set_hook(Box::new(move |info| first.call_once(|| usual_hook(info))));
}
