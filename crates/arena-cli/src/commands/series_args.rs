//! What `eval`, `duel` and `tournament` share: many games, their journal and their outputs.

use std::ffi::OsString;
use std::path::PathBuf;

use arena_contest::shell::quoted;
use arena_contest::{Error, Run, Series, Shard};
use clap::Args;
use game_core::Game;

use super::command_line::{Given, arguments, is_top_level};
use super::output::{FileArgs, Outputs, check_not_python};
use super::run_args::{RunArgs, show_first_panic_only};
use crate::front_end::{AsOptions, FrontEnd};
use crate::slurm::{Cluster, SlurmArgs};
use crate::terminal::interrupt::{INTERRUPTED, unless_interrupted};
use crate::terminal::{EventPrinter, exit_code, tell, warn};

#[derive(Args)]
pub(super) struct SeriesArgs<F: FrontEnd> {
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    journal: JournalArgs,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    slurm: SlurmArgs,
    #[command(flatten, next_help_heading = "Game options")]
    options: Given<F>,
}

#[derive(Args)]
struct JournalArgs {
    /// Append each result to this file. The same command again resumes; more --games extend it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Play only share I of N, from 0. `arena report` merges the shares' journals
    #[arg(long, value_name = "I/N", requires = "seed", value_parser = |text: &str| Shard::try_from(text.to_owned()))]
    shard: Option<Shard>,
}

impl<F: FrontEnd> SeriesArgs<F> {
    pub(super) fn options(&self) -> AsOptions<'_, F> {
        AsOptions(&*self.options)
    }

    /// Plays `series` with these options, here or on a cluster, and delivers its results.
    pub(super) fn play(&self, series: Series<AsOptions<F>>) -> Result<(), Error> {
        let cluster = self.slurm.open(self.run.common.seed)?;
        let outputs = self.open_outputs(series.files(), cluster.as_ref())?;
        let printer = EventPrinter::new(self.run.common.show_output);
        show_first_panic_only();
        let run = self.apply(series, cluster.as_ref()).prepare(&|event| printer.show(event))?;
        if let Some((cluster, header)) = cluster.as_ref().zip(run.delegated_header()) {
            run.set_ledger(cluster.play(header)?);
        }
        let command = arguments(self.run.common.seed.is_none().then_some(run.seed()));
        self.journal.announce_shard();
        play_and_deliver(&run, outputs, &command, &printer, self.journal.journal.is_some())
    }

    fn open_outputs(
        &self,
        mut inputs: Vec<PathBuf>,
        cluster: Option<&Cluster>,
    ) -> Result<Outputs, Error> {
        if let Some(journal) = &self.journal.journal {
            check_not_python(journal)?;
            inputs.push(journal.clone());
        }
        inputs.extend(cluster.into_iter().flat_map(Cluster::journals));
        Outputs::open(self.run.common.json, self.run.csv.as_deref(), &self.files, &inputs)
    }

    fn apply<'a>(
        &self,
        series: Series<AsOptions<'a, F>>,
        cluster: Option<&Cluster>,
    ) -> Series<AsOptions<'a, F>> {
        let mut series = self.run.common.apply(series);
        if let Some(path) = &self.journal.journal {
            series = series.journal(path);
        }
        if let Some(shard) = self.journal.shard {
            series = series.shard(shard);
        }
        if let Some(cluster) = cluster {
            series = series.seed(cluster.seed()).delegated_to(cluster.journals());
        }
        let mut play_options = self.options.words(&self.options.opponents());
        play_options.extend(self.run.common.host.words(&[]));
        series.typed_as(self.options.by_flag(), quoted(&play_options), is_top_level(F::Game::NAME))
    }
}

impl JournalArgs {
    fn announce_shard(&self) {
        let Some(shard) = self.shard.filter(|&shard| shard != Shard::WHOLE) else { return };
        let advice = match self.journal {
            Some(_) => "`arena report` merges the shards' journals",
            None => "without --journal, it cannot be merged with the others",
        };
        tell(&format!("This is shard {shard} only; {advice}."));
    }
}

/// After Ctrl-C, this delivers the results so far and ends the process.
fn play_and_deliver<G: Game>(
    run: &Run<G>,
    outputs: Outputs,
    command: &[OsString],
    printer: &EventPrinter,
    has_journal: bool,
) -> Result<(), Error> {
    let first_game = run.next_game();
    let all = run.played() + run.remaining();
    let mut outputs = Some(outputs);
    let deliver_so_far = || {
        let results = run.results();
        printer.clear();
        if let Some(outputs) = outputs.take() {
            exit_code(outputs.deliver(results, command, |_| {}));
        }
        let played = run.played();
        let advice = if has_journal { "; the same command resumes" } else { "" };
        warn(&format!(
            "interrupted after {played} of {all} games: these are the results so far{advice}"
        ));
    };
    let play = || run.play(&INTERRUPTED, &|event| printer.show(event));
    let outcome = unless_interrupted(play, deliver_so_far);
    printer.clear();

    // A run that fails on the way still reports what it played, unless it failed at once.
    let Some(outputs) = outputs.filter(|_| outcome.is_ok() || run.next_game() != first_game) else {
        return outcome;
    };
    let delivered = outputs.deliver(run.results(), command, |results| {
        run.add_replays(results, &|event| printer.show(event));
    });
    if outcome.is_err() {
        warn(&format!("the run stopped early: these are the results of {} games", run.played()));
    }
    outcome.and(delivered)
}
