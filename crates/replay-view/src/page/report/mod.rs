//! The page of a contest: its verdict, and then the evidence.

mod bots;
mod metrics;
mod numbers;
mod ranked;
mod ratings;
mod verdict;

use match_runner::{NotableGame, Report};

use self::numbers::{counted, plain};
use self::ranked::RankedContest;
use super::replay::player;
use super::sheet::Sheet;
use crate::Replay;

/// What a report page shows.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ReportPage<'a> {
    /// What the contest found, with each bot's values game by game.
    pub report: &'a Report,
    /// The command that repeats the contest.
    pub command: &'a str,
    /// What a reader must fill in before running that command, if anything.
    pub command_note: &'a str,
    /// The first bot's worst game.
    pub worst: Option<&'a Replay>,
    /// The first bot's best game.
    pub best: Option<&'a Replay>,
}

impl<'a> ReportPage<'a> {
    /// A page with no games to watch yet.
    pub fn new(report: &'a Report, command: &'a str) -> Self {
        Self { report, command, command_note: "", worst: None, best: None }
    }
}

/// A contest as one self-contained HTML file, whose size does not grow with the number of games.
pub fn report(page: &ReportPage) -> String {
    let Some(contest) = RankedContest::of(page.report) else {
        return Sheet::new(&page.report.game, "No bot played.", "").command(page.command).finish();
    };
    let (headline, detail) =
        ratings::verdict(&contest).unwrap_or_else(|| verdict::verdict(&contest));
    let mut sheet = Sheet::new(&subject(page.report), &headline, &detail);
    sheet = sheet.caveats(&page.report.caveats);
    let sections = [
        ratings::ratings,
        ratings::cross_table,
        bots::not_loaded,
        bots::results,
        metrics::means,
        metrics::distributions,
        verdict::differences,
        bots::thinking,
        bots::faults,
    ];
    for section in sections {
        sheet = section(sheet, &contest);
    }
    sheet = sheet.command_with_note(page.command, page.command_note);
    games(sheet, page, &contest).finish()
}

pub(super) fn standings(mut sheet: Sheet, report: &Report) -> Sheet {
    let Some(contest) = RankedContest::of(report) else { return sheet };
    sheet = ratings::ratings(sheet, &contest);
    let bots = report.bots.len();
    if report.comparisons.len() == bots * (bots - 1) / 2 {
        sheet = ratings::cross_table(sheet, &contest);
    }
    bots::thinking(metrics::means(sheet, &contest), &contest)
}

fn subject(report: &Report) -> String {
    let mut opponents = report.bots.iter().flat_map(|bot| &bot.opponent).map(|other| &other.name);
    let only = opponents.next().filter(|&first| opponents.all(|other| other == first));
    let against = only.map(|name| format!(" against {name}")).unwrap_or_default();
    let games = counted(report.games, "game");
    let boards = counted(report.boards, "board");
    format!("{}{against} · {games} on {boards} · seed {}", report.game, report.seed)
}

fn games(mut sheet: Sheet, page: &ReportPage, contest: &RankedContest) -> Sheet {
    let bot = &contest.report.bots[0];
    let shown = if bot.worst == bot.best {
        vec![("A game", &bot.worst, page.worst.or(page.best))]
    } else {
        vec![("The worst game", &bot.worst, page.worst), ("The best game", &bot.best, page.best)]
    };
    for (which, game, replay) in shown {
        let Some(replay) = replay else { continue };
        let NotableGame { seed, seat, value, .. } = *game;
        let mut note =
            format!("Board {seed}, seat {seat}: {} {}.", contest.report.metric, plain(value));
        if seat > 0 {
            note += " Here the colours go by seat.";
        }
        sheet = sheet.section(&format!("{which} of {}", bot.name), &note, &player(replay));
    }
    sheet
}
