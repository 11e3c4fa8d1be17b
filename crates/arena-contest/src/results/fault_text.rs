//! What went wrong with a bot, and what it printed, in words for its author.

use game_core::{Faults, Incident, Record};
use match_runner::{BotReport, FirstFault, NotLoaded};

use crate::text::{printable, printable_lines};

/// A bot's cut games and faults, and its opponent's faults, each kind with its first cause.
pub(super) fn faults_text(bot: &BotReport) -> Vec<String> {
    let mut lines = Vec::new();
    let BotReport { cut, stalled, games, .. } = *bot;
    let name = printable(&bot.name);
    if cut > stalled {
        let cut = cut - stalled;
        lines.push(format!("{name}: {cut} of {games} games were cut short at the length limit."));
    }
    if stalled > 0 {
        lines.push(format!("{name}: {stalled} of {games} games stalled, with nobody moving."));
    }
    lines.extend(fault_lines(&bot.name, bot.faults, &bot.first_faults));
    if let Some(opponent) = &bot.opponent {
        lines.extend(fault_lines(&opponent.name, opponent.faults, &opponent.first_faults));
    }
    lines
}

/// The files that were left out, each with its reason.
pub(crate) fn not_loaded_text(files: &[NotLoaded]) -> String {
    let mut entries = Vec::new();
    for NotLoaded { file, reason, .. } in files {
        entries.push(format!("{} did not load:\n{}", printable(file), indented(reason)));
    }
    entries.join("\n")
}

fn fault_lines(name: &str, counts: Faults, firsts: &[FirstFault]) -> Vec<String> {
    let Faults { timeout, crash, illegal } = counts;
    let mut lines = Vec::new();
    if counts.total() > 0 {
        let name = printable(name);
        lines.push(format!(
            "{name}: {timeout} timeouts, {crash} crashes and {illegal} illegal answers."
        ));
    }
    for FirstFault { seed, seat, rival, incident, .. } in firsts {
        let against = match rival {
            Some(rival) => format!(" against {}", printable(rival)),
            None => String::new(),
        };
        lines.push(format!(
            "  First {}; `play --seed {seed}` with it in seat {seat}{against} repeats the game:\n{}",
            kind_and_turn(incident),
            indented(&incident.cause)
        ));
    }
    if timeout > 0 {
        lines.push("  A clock mattered, so the seed may not repeat this run.".to_owned());
    }
    lines
}

pub(crate) fn kind_and_turn(incident: &Incident) -> String {
    let kind = incident.fault;
    match incident.turn {
        0 => format!("{kind}, while preparing"),
        turn => format!("{kind}, at turn {turn}"),
    }
}

fn indented(text: &str) -> String {
    let text = printable_lines(text.trim_end());
    text.lines().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// What each bot printed in one game, as a paragraph for each that printed anything.
#[doc(hidden)] // For the front ends, and no part of our interface.
pub fn printed_text(names: &[String], record: &Record) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for (name, seat) in names.iter().zip(&record.seats) {
        if !seat.printed.is_empty() {
            let heading = format!("{} printed, on board {}", printable(name), record.seed);
            paragraphs.push(format!("{heading}:\n{}", indented(&seat.printed)));
        }
    }
    paragraphs
}

/// Each bot's first fault of each kind in one game, as a paragraph for each.
#[doc(hidden)] // Likewise.
pub fn incidents_text(names: &[String], record: &Record) -> Vec<String> {
    let mut paragraphs = Vec::new();
    for (name, seat) in names.iter().zip(&record.seats) {
        for incident in &seat.incidents {
            let what = kind_and_turn(incident);
            let heading = format!("{}: {what} on board {}", printable(name), record.seed);
            paragraphs.push(format!("{heading}:\n{}", indented(&incident.cause)));
        }
    }
    paragraphs
}
