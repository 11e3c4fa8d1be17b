//! What a contest found. Serialised, this is the output of `--json`.

use game_core::{Better, Faults, Incident};
use match_stats::{Hypothesis, Interval, PairedTest, Pentanomial, Results, Sprt, Summary};
use serde::{Deserialize, Serialize, Serializer};

use crate::Format;

/// What a contest found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The game's name.
    pub game: String,
    /// Who played whom.
    pub format: Format,
    /// The first board's seed.
    pub seed: u64,
    /// How many games each bot played; in a tournament, how many there were in all.
    pub games: usize,
    /// How many different boards there were.
    pub boards: usize,
    /// How many of the scheduled games have not been played.
    pub missing: u64,
    /// The bots, in the order given.
    pub bots: Vec<BotReport>,
    /// One comparison for each pair of bots.
    pub comparisons: Vec<Comparison>,
    /// What to know before trusting the figures as a whole. Each comparison has its own, too.
    #[serde(skip)]
    pub caveats: Vec<String>,
    /// The metric on which bots are compared and games are ranked.
    #[serde(skip)]
    pub metric: String,
    /// Which way that metric is better.
    #[serde(skip)]
    pub better: Better,
    /// The files that were meant to take part, but did not load. Whoever loads the bots fills it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_loaded: Vec<NotLoaded>,
    /// The sequential test, if the duel had one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sequential>,
}

/// A file that was left out of a contest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NotLoaded {
    /// Its path.
    pub file: String,
    /// Why it did not load, such as a traceback. It may be the bot's own text.
    pub reason: String,
}

impl NotLoaded {
    /// A file, and why it did not load.
    pub fn new(file: impl Into<String>, reason: impl Into<String>) -> Self {
        Self { file: file.into(), reason: reason.into() }
    }
}

/// Where a sequential test stands, from the first bot's side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sequential {
    /// Its settings.
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// The ratios at which it accepts H0 and H1.
    pub bounds: [f64; 2],
    /// The boards that it has seen.
    pub pentanomial: Pentanomial,
    /// Its decision; `None` if the games ran out first.
    pub accepted: Option<Hypothesis>,
}

/// How one bot did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BotReport {
    /// The entrant's name, numbered if an earlier one had the same.
    pub name: String,
    /// Each metric's name and summary, in the game's order.
    #[serde(serialize_with = "as_map")]
    pub metrics: Vec<(String, Summary)>,
    /// How many games it played.
    pub games: usize,
    /// How many of its games were stopped at a limit on their length.
    pub cut: u64,
    /// How many of those were stopped early, because nobody moved any more.
    #[serde(skip_serializing_if = "is_zero")]
    pub stalled: u64,
    /// Its faults over all games.
    pub faults: Faults,
    /// Its first fault of each kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first_faults: Vec<FirstFault>,
    /// Who played the other side, in a game of unlike sides.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
    /// Its thinking time a game.
    pub think_seconds: ThinkTime,
    /// Its results, if it had rivals.
    #[serde(flatten)]
    pub standing: Option<Standing>,
    /// For each metric, its value in each game, board by board.
    #[serde(skip)]
    pub values: Vec<Vec<f64>>,
    /// Its worst game on the report's metric; the earliest, among equals.
    #[serde(skip)]
    pub worst: NotableGame,
    /// Its best game on the report's metric; the earliest, among equals.
    #[serde(skip)]
    pub best: NotableGame,
}

impl BotReport {
    /// The summary of the metric with this name.
    pub fn metric(&self, name: &str) -> Option<&Summary> {
        self.metrics.iter().find(|(metric, _)| metric == name).map(|(_, summary)| summary)
    }
}

/// One of a bot's games, with what it takes to play it again.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NotableGame {
    /// The board's seed.
    pub seed: u64,
    /// For each measured seat, an index into [`Report::bots`]. An [`Opponent`] sits after them.
    pub lineup: Vec<usize>,
    /// The bot's own seat.
    pub seat: usize,
    /// The bot's value of the report's metric.
    pub value: f64,
}

/// A bot that plays the other side, and is not measured.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Opponent {
    /// Its name.
    pub name: String,
    /// Its faults over all games, which may flatter the bot that it met.
    pub faults: Faults,
    /// Its first fault of each kind.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub first_faults: Vec<FirstFault>,
}

/// A fault, and the game that shows it again.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FirstFault {
    /// The board's seed.
    pub seed: u64,
    /// The bot's seat.
    pub seat: usize,
    /// Whom it was playing, in a tournament.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<String>,
    /// What happened.
    #[serde(flatten)]
    pub incident: Incident,
}

/// A bot's wall time for one whole game, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThinkTime {
    /// The mean over its games.
    pub mean: f64,
    /// Its slowest game.
    pub max: f64,
}

/// A bot's results against its rivals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Wins, draws and losses.
    #[serde(flatten)]
    pub results: Results,
    /// Its rating after a duel or a tournament. The ratings average zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elo: Option<f64>,
    /// The 95% interval of that rating, unless there were too few boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elo_ci95: Option<Interval>,
}

/// Two bots compared board by board.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The bot given first.
    pub a: String,
    /// The other bot.
    pub b: String,
    /// The metric compared.
    pub metric: String,
    /// The test of `a` minus `b`.
    #[serde(flatten)]
    pub test: PairedTest,
    /// The test's p-value, corrected for the number of comparisons by Holm's method. There is none
    /// after a sequential test, whose choice of when to stop spoils the p-value.
    pub p_holm: Option<f64>,
    /// The better bot, if the corrected p-value is below 5% or a sequential test says so, and the
    /// lead does not come from unfinished games or from one game repeated.
    pub better: Option<String>,
    /// The results of `a` against `b`, if they duelled.
    #[serde(flatten)]
    pub results: Option<Results>,
    /// What weakens the verdict, such as crashes or games cut short, in sentences.
    pub caveats: Vec<String>,
    /// How many comparisons the report has.
    #[serde(skip)]
    pub(crate) among: usize,
    #[serde(skip)]
    pub(crate) sequential: Option<Sequential>,
    #[serde(skip)]
    pub(crate) doubt: Option<Doubt>,
}

/// Why neither bot is called better, whatever the test says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// Its lead comes from games that it did not finish.
    Unfinished,
    /// Neither bot ever reached the end of a game.
    AlwaysCut,
    /// There was only one board, and it always gave the same result.
    Repeated,
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

fn as_map<S: Serializer>(metrics: &[(String, Summary)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(metrics.iter().map(|(name, summary)| (name, summary)))
}
