//! What a tuning found, as text, as JSON and as a page.

use std::fmt;

use game_core::Game;
use match_runner::{Comparison, Report, decimals_for};
use match_stats::Summary;
use replay_view::page::{LineChart, Sheet};
use serde::Serialize;
use serde_json::{Map, Value};

use super::search::Found;
use super::space::Space;
use super::trials::Trials;
use crate::shell::quote;
use crate::table::Table;
use crate::text::printable;

const PARAMETER_HEADS: [&str; 4] = ["parameter", "start", "best", "importance"];
const IMPORTANCE: &str =
    "Importance is the share of the differences between candidates that a parameter explained.";

/// What a tuning found. `Display` gives the text that the command prints, and `Serialize` gives what
/// it prints with `--json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tuned {
    /// The game's name.
    pub game: &'static str,
    /// The first board's seed.
    pub seed: u64,
    /// The starting bot.
    pub start: String,
    /// The best candidate, as a `BOT` argument.
    pub best: String,
    /// Its value of each parameter that was searched.
    pub parameters: Map<String, Value>,
    /// For each parameter, the share of the differences between candidates that it explained.
    pub importance: Map<String, Value>,
    /// How many games were spent in all.
    pub games: u64,
    /// Whether the holdout shows that `best` is better than `start`.
    pub gain: bool,
    /// The comparison of `best` with `start`, on boards that the search never saw.
    pub holdout: Comparison,
    /// The first of those boards.
    pub holdout_seed: u64,
    /// How many of them there were.
    pub holdout_boards: usize,
    /// The best candidate's metric on them.
    pub holdout_best: Summary,
    /// The starting bot's.
    pub holdout_start: Summary,
    #[serde(skip)]
    parameter_rows: Vec<Vec<String>>,
    #[serde(skip)]
    progress: Vec<[f64; 2]>,
}

impl Tuned {
    pub(super) fn new<G: Game>(
        space: &Space<G>,
        found: Found,
        mut report: Report,
        trials: &Trials<G>,
    ) -> Self {
        let mut parameters = Map::new();
        let mut importance = Map::new();
        let mut parameter_rows = Vec::new();
        for ((axis, &value), share) in
            space.axes.iter().zip(&found.best).zip(found.importance.shares())
        {
            parameters.insert(axis.name.clone(), axis.json(value));
            importance.insert(axis.name.clone(), share.into());
            parameter_rows.push(vec![
                axis.name.clone(),
                axis.start_text(),
                axis.text(value),
                format!("{:.0}%", 100.0 * share),
            ]);
        }
        let holdout = report.comparisons.swap_remove(0);
        Self {
            game: G::NAME,
            seed: trials.first_seed,
            start: holdout.b.clone(),
            best: holdout.a.clone(),
            parameters,
            importance,
            games: trials.games_spent,
            gain: holdout.better.as_ref() == Some(&holdout.a),
            holdout,
            holdout_seed: report.seed,
            holdout_boards: report.boards,
            holdout_best: report.bots[0].metrics[0].1,
            holdout_start: report.bots[1].metrics[0].1,
            parameter_rows,
            progress: found.progress,
        }
    }

    /// A web page that needs no other file. It shows `command`, unless that is empty.
    pub fn page(&self, command: &str) -> String {
        let metric = &self.holdout.metric;
        let chart = LineChart::new(
            &format!("The candidates' mean {metric}, on each round's own boards"),
            "games spent",
            self.progress.clone(),
        )
        .level("the starting bot", self.holdout_start.mean);
        let sheet = Sheet::new(&self.subject(), self.headline(), &self.evidence())
            .caveats(&self.caveats())
            .verbatim("The best candidate", "", &self.best)
            .line_chart(&chart)
            .listing("Parameters", IMPORTANCE, &PARAMETER_HEADS, self.parameter_rows.clone());
        if command.is_empty() { sheet.finish() } else { sheet.command(command).finish() }
    }

    fn subject(&self) -> String {
        format!("{}: tuning {}, {} games, seed {}", self.game, self.start, self.games, self.seed)
    }

    fn headline(&self) -> &'static str {
        match &self.holdout.better {
            _ if self.gain => "The best candidate is better than the starting bot.",
            Some(_) => "No gain: the best candidate is worse than the starting bot, so keep that.",
            None => "No gain was shown, so keep the starting bot, or try more games.",
        }
    }

    fn evidence(&self) -> String {
        let Comparison { metric, test, .. } = &self.holdout;
        let decimals =
            decimals_for(self.holdout_best.mean.abs().max(self.holdout_start.mean.abs()));
        let interval = test
            .ci95
            .map(|it| format!(" (95% interval {:+.decimals$} to {:+.decimals$})", it.low, it.high));
        format!(
            "On {} new boards, its mean {metric} is {:.decimals$} against {:.decimals$}, a difference of {:+.decimals$}{}.",
            self.holdout_boards,
            self.holdout_best.mean,
            self.holdout_start.mean,
            test.mean_difference,
            interval.unwrap_or_default()
        )
    }

    fn caveats(&self) -> Vec<String> {
        self.holdout
            .caveats
            .iter()
            .map(|sentence| sentence.replace(&self.best, "The best candidate"))
            .collect()
    }
}

impl fmt::Display for Tuned {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut table = Table::new(1);
        table.row(PARAMETER_HEADS);
        self.parameter_rows.iter().for_each(|row| table.row(row));
        writeln!(out, "{}\n\n{table}\n\n{IMPORTANCE}\n", printable(&self.subject()))?;
        writeln!(out, "{}\n{}", self.headline(), self.evidence())?;
        for caveat in self.caveats() {
            writeln!(out, "Caveat: {}", printable(&caveat))?;
        }
        write!(out, "\nThe best candidate:\n{}", printable(&quote(self.best.as_ref())))
    }
}
