//! Where a report goes, whether its games were just played or come from journals.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use match_runner::{Ledger, NotLoaded, Report, Schedule};
use replay_view::Replay;
use replay_view::page::{self, ReportPage};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::command_line::{looks_like_a_flag, quoted};
use crate::{
    Error, PendingFile, games_csv, print, print_json, printable, ranking_csv, report_text,
};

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

/// What a report needs besides results. A journal keeps it in its header.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    /// The `BOT` argument for each entrant.
    pub(crate) bots: Vec<String>,
    /// The options with which `play` repeats a game, quoted for a shell.
    pub(crate) options: String,
    pub(crate) not_loaded: Vec<NotLoaded>,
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
        journals: &[PathBuf],
    ) -> Result<Self, Error> {
        let create = |path: &Path| match journals.iter().any(|other| is_same_file(path, other)) {
            true => {
                Err(Error::input(format!("writing {} would replace the journal", path.display())))
            }
            false => PendingFile::create(path),
        };
        let open = |path: Option<&Path>| path.map(create).transpose();
        Ok(Self {
            json,
            csv: open(csv)?,
            html: open(files.html.as_deref())?,
            ranking: open(files.ranking_csv.as_deref())?,
        })
    }

    /// Prints the report and stores the files. The page shows `command`, and the worst and best
    /// games if `replays` has them.
    pub(crate) fn deliver(
        self,
        ledger: &Ledger,
        notes: &Notes,
        command: &str,
        replays: impl FnOnce(&Report) -> [Option<Replay>; 2],
    ) -> Result<(), Error> {
        // Each output is tried even if another fails, so that the run is not lost.
        let stored = self.csv.map_or(Ok(()), |file| games_csv::write(ledger, file));
        let Some(mut report) = ledger.report() else {
            return show_nothing(self.json, ledger.schedule()).and(stored);
        };
        report.not_loaded.clone_from(&notes.not_loaded);
        let shown = show(self.json, &report).and_then(|()| {
            match way_to_worst(&report, ledger.schedule(), notes) {
                Some(line) if !self.json => return print(&format!("\n{line}")),
                Some(line) => drop(writeln!(io::stderr(), "{line}")),
                None => {}
            }
            Ok(())
        });
        let ranked = self.ranking.map_or(Ok(()), |file| ranking_csv::write(&report, file));
        let paged = self.html.map_or(Ok(()), |file| {
            let [worst, best] = replays(&report);
            let (worst, best) = (worst.as_ref(), best.as_ref());
            file.commit(
                page::report(&ReportPage { report: &report, command, worst, best }).as_bytes(),
            )
        });
        paged.and(shown).and(stored).and(ranked)
    }
}

pub(crate) fn show(json: bool, report: &Report) -> Result<(), Error> {
    if json { print_json(report) } else { print(&report_text::render(report)) }
}

/// An empty shard, or a run that was stopped at once.
fn show_nothing(json: bool, Schedule { game, seed, .. }: &Schedule) -> Result<(), Error> {
    match json {
        true => print_json(
            &json!({ "game": game, "seed": seed, "games": 0, "bots": [], "comparisons": [] }),
        ),
        false => print(&format!("{}, seed {seed}: no results to report.", printable(game))),
    }
}

fn way_to_worst(report: &Report, schedule: &Schedule, notes: &Notes) -> Option<String> {
    let bot = &report.bots[0];
    // A partial report may leave bots out, so they are found by name.
    let argument = |&index: &usize| {
        let entrant = schedule.bots.iter().position(|name| *name == report.bots[index].name)?;
        notes.bots.get(entrant).map(OsString::from)
    };
    let seated: Vec<OsString> = bot.worst.lineup.iter().map(argument).collect::<Option<_>>()?;
    let (bots, options) =
        (quoted(&seated), format!(" --seed {}{} --watch", bot.worst.seed, notes.options));
    let words = match seated.iter().any(looks_like_a_flag) {
        true => format!("{options} --{bots}"),
        false => format!("{bots}{options}"),
    };
    Some(printable(&format!(
        "To see the worst game of {}: arena {} play{words}",
        bot.name, report.game
    )))
}

/// Either file may be yet to come.
fn is_same_file(a: &Path, b: &Path) -> bool {
    let resolve = |path: &Path| {
        path.canonicalize().ok().or_else(|| {
            let path = std::path::absolute(path).ok()?;
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
        })
    };
    resolve(a).is_some_and(|a| Some(a) == resolve(b))
}
