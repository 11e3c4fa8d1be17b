//! Where results go: standard output, and files that never replace a user's own.

mod output_kind;
mod pending_file;
mod shared_command;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use arena_contest::{Error, Results};
use clap::Args;
pub use output_kind::OutputKind;
pub(super) use output_kind::check_not_python;
pub(super) use pending_file::is_same_file;
pub use pending_file::{PendingFile, check_outputs};
pub(super) use shared_command::SharedCommand;

use super::command_line::program;
use crate::terminal::{print, print_json, tell};

/// The files that only a series of games has.
#[derive(Args)]
pub(crate) struct FileArgs {
    /// Write the report as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a row for each bot, the best first, with the cross table
    #[arg(long, value_name = "FILE")]
    ranking_csv: Option<PathBuf>,
}

/// The outputs, opened before the wait so that a wrong path is reported at once.
pub(crate) struct Outputs {
    json: bool,
    csv: Option<PendingFile>,
    html: Option<PendingFile>,
    ranking: Option<PendingFile>,
}

impl Outputs {
    pub(crate) fn open(
        json: bool,
        csv: Option<&Path>,
        files: &FileArgs,
        inputs: &[PathBuf],
    ) -> Result<Self, Error> {
        let html = files.html.as_deref();
        let ranking = files.ranking_csv.as_deref();
        check_outputs(&[csv, html, ranking], inputs)?;
        Ok(Self {
            json,
            csv: PendingFile::if_asked(csv, OutputKind::Games)?,
            html: PendingFile::if_asked(html, OutputKind::Page)?,
            ranking: PendingFile::if_asked(ranking, OutputKind::Ranking)?,
        })
    }

    /// Prints the report and stores the files. The page shows the command with these `arguments`,
    /// and the games that `add_replays` adds.
    pub(crate) fn deliver(
        self,
        mut results: Results,
        arguments: &[OsString],
        add_replays: impl FnOnce(&mut Results),
    ) -> Result<(), Error> {
        // Each output is tried even if another fails, so that the run is not lost.
        let stored = self.csv.map_or(Ok(()), |file| store_games(&results, file));
        let shown = show(self.json, &results).and_then(|()| advise(self.json, &results));
        let ranked = self.ranking.map_or(Ok(()), |file| store(results.ranking_csv(), file));
        let paged = self.html.map_or(Ok(()), |file| {
            add_replays(&mut results);
            let command = SharedCommand::new(arguments);
            store(results.page(&command.line, &command.note), file)
        });
        paged.and(shown).and(stored).and(ranked)
    }
}

pub(super) fn show(json: bool, results: &Results) -> Result<(), Error> {
    if json { print_json(results) } else { print(&results.to_string()) }
}

pub(super) fn store_games(results: &Results, mut file: PendingFile) -> Result<(), Error> {
    results.write_games_csv(&mut file).map_err(Error::failure)?;
    file.commit(&[])
}

/// With no contents, an earlier output stays as it is.
fn store(contents: Option<String>, file: PendingFile) -> Result<(), Error> {
    contents.map_or(Ok(()), |contents| file.commit(contents.as_bytes()))
}

fn advise(json: bool, results: &Results) -> Result<(), Error> {
    let Some(advice) = results.worst_game_advice(&program()) else { return Ok(()) };
    if json {
        tell(&advice);
        return Ok(());
    }
    print(&format!("\n{advice}"))
}
