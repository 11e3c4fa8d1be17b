//! A series' results, in every form: text, JSON, CSV and a page.

mod fault_text;
mod games_csv;
mod local_paths;
mod notes;
mod ranking_csv;
mod ranking_text;
mod report_text;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io};

pub use fault_text::{incidents_text, printed_text};
pub(crate) use fault_text::{kind_and_turn, not_loaded_text};
use local_paths::LocalPaths;
pub(crate) use local_paths::without_folders;
use match_runner::journal::Merged;
use match_runner::{Format, Ledger, Report, Schedule, Shard};
pub(crate) use notes::Notes;
use replay_view::Replay;
use replay_view::page::{self, ReportPage};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::error::Error;
use crate::event::{Event, Observer};
use crate::identity::{doubts, warn_of_changes, warn_of_doubts};
use crate::shell::{looks_like_a_flag, quoted};
use crate::text::printable;

/// The results of a series. `Display` gives the text that the command prints, and `Serialize` gives
/// what it prints with `--json`.
pub struct Results {
    ledger: Arc<Mutex<Ledger>>,
    notes: Notes,
    report: Option<Report>,
    /// The first bot's worst and best game.
    pub(crate) replays: [Option<Replay>; 2],
}

impl Results {
    pub(crate) fn new(ledger: Arc<Mutex<Ledger>>, notes: Notes) -> Self {
        let mut report = lock(&ledger).report();
        if let Some(report) = &mut report {
            report.not_loaded.clone_from(&notes.not_loaded);
            report.caveats.extend_from_slice(&notes.caveats);
        }
        Self { ledger, notes, report, replays: [None, None] }
    }

    /// The results in a run's journal, or in one journal for each of its shards.
    ///
    /// # Errors
    /// If they cannot be read, or are not exactly one run's. With `partial`, games that are
    /// missing or repeated only give warnings.
    pub fn merge(
        journals: &[impl AsRef<Path>],
        partial: bool,
        observer: Observer,
    ) -> Result<Self, Error> {
        let merged = Merged::read(journals)?;
        let flaws = merged.flaws();
        if !partial && !flaws.is_empty() {
            let flaws = flaws.join("\n  ");
            return Err(Error::input(format!(
                "this is not exactly one run (`arena report --partial` reports anyway):\n  {flaws}"
            )));
        }
        for flaw in &flaws {
            observer(Event::Warning(flaw));
        }
        warn_of_changes(merged.sources.changed(), observer);
        if journals.len() > 1 {
            warn_of_doubts(&doubts(&merged.sources), observer);
        }
        // Another program's journal may have notes of its own kind.
        let notes = serde_json::from_value(merged.header.notes).unwrap_or_default();
        Ok(Self::new(Arc::new(Mutex::new(merged.ledger)), notes))
    }

    /// The figures and the verdicts. There are none if the series stopped before it had any.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Writes a CSV table with a row for each bot in each game.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_games_csv(&self, mut out: impl io::Write) -> io::Result<()> {
        Ok(games_csv::write(&lock(&self.ledger), &mut out)?)
    }

    /// A CSV table with a row for each bot, the best first, if there is a report.
    pub fn ranking_csv(&self) -> Option<String> {
        ranking_csv::render(&self.report_to_share()?).ok()
    }

    /// The report as a web page that needs no other file, if there is a report. It shows `command`
    /// as the way to repeat the run, with `note` beside it. Either may be empty.
    pub fn page(&self, command: &str, note: &str) -> Option<String> {
        let report = self.report_to_share()?;
        let [worst, best] = &self.replays;
        let mut contents = ReportPage::new(&report, command);
        contents.command_note = note;
        contents.worst = worst.as_ref();
        contents.best = best.as_ref();
        Some(page::report(&contents))
    }

    /// A sentence with the command of `program` that shows the first bot's worst game.
    #[doc(hidden)] // For arena-cli, and no part of our interface.
    pub fn worst_game_advice(&self, program: &str) -> Option<String> {
        let report = self.report.as_ref()?;
        let bot = &report.bots[0];
        let ledger = lock(&self.ledger);
        let mut seated = Vec::new();
        for &index in &bot.worst.lineup {
            // A partial report may leave bots out, so they are found by name.
            let name = &report.bots[index].name;
            let entrant = ledger.schedule().bots.iter().position(|other| other == name)?;
            seated.push(OsString::from(self.notes.bots.get(entrant)?));
        }
        let bots = quoted(&seated);
        let options = format!(" --seed {}{} --watch", bot.worst.seed, self.notes.options.as_ref()?);
        let words = if seated.iter().any(looks_like_a_flag) {
            format!("{options} --{bots}")
        } else {
            format!("{bots}{options}")
        };
        let game =
            if self.notes.top_level { String::new() } else { quoted(&[(*report.game).into()]) };
        Some(printable(&format!(
            "To see the worst game of {}: {program}{game} play{words}",
            bot.name
        )))
    }

    /// Files that are made to be passed on do not name this machine's folders.
    fn report_to_share(&self) -> Option<Report> {
        let mut report = self.report.clone()?;
        LocalPaths::of(&self.notes).hide_in(&mut report);
        Some(report)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(report) = &self.report {
            return out.write_str(&report_text::render(report));
        }
        let ledger = lock(&self.ledger);
        let Schedule { game, seed, .. } = ledger.schedule();
        write!(out, "{}, seed {seed}: no results to report.", printable(game))
    }
}

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(report) = &self.report {
            return report.serialize(serializer);
        }
        let ledger = lock(&self.ledger);
        let Schedule { game, format, seed, .. } = ledger.schedule();
        empty_report(game, *format, *seed, ledger.remaining(Shard::WHOLE)).serialize(serializer)
    }
}

/// What `--json` prints if there are no results.
pub(crate) fn empty_report(game: &str, format: Format, seed: u64, missing: u64) -> Value {
    json!({
        "game": game, "format": format, "seed": seed, "games": 0, "boards": 0,
        "missing": missing, "bots": [], "comparisons": [],
    })
}

fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}
