//! What went wrong with a bot, and what it printed, in words for its author.

use game_core::{Faults, Incident, Record};
use match_runner::{BotReport, FirstFault, NotLoaded};

use crate::terminal::{printable, printable_lines, tell};

/// Cut games and faults, each kind with its first cause.
pub(crate) fn troubles(bot: &BotReport, games: usize) -> Vec<String> {
    let (name, cut) = (printable(&bot.name), bot.cut);
    let cuts = (cut > 0)
        .then(|| format!("{name}: {cut} of {games} games were cut short at the length limit."));
    let opponent = bot
        .opponent
        .iter()
        .flat_map(|other| faults(&other.name, other.faults, &other.first_faults));
    cuts.into_iter()
        .chain(faults(&bot.name, bot.faults, &bot.first_faults))
        .chain(opponent)
        .collect()
}

/// The files that were left out, each with its reason.
pub(crate) fn not_loaded(files: &[NotLoaded]) -> String {
    let entry = |NotLoaded { file, reason, .. }: &NotLoaded| {
        format!("{} did not load:\n{}", printable(file), indented(reason))
    };
    files.iter().map(entry).collect::<Vec<_>>().join("\n")
}

fn faults(name: &str, counts: Faults, firsts: &[FirstFault]) -> Vec<String> {
    let Faults { timeout, crash, illegal } = counts;
    let total = (counts.total() > 0).then(|| {
        format!(
            "{}: {timeout} timeouts, {crash} crashes and {illegal} illegal answers.",
            printable(name)
        )
    });
    let firsts = firsts.iter().map(|FirstFault { seed, seat, rival, incident, .. }| {
        let rival =
            rival.as_ref().map(|name| format!(" against {}", printable(name))).unwrap_or_default();
        let place = format!(
            "First {}; `play --seed {seed}` with it in seat {seat}{rival} repeats the game",
            when(incident)
        );
        format!("  {place}:\n{}", indented(&incident.cause))
    });
    let caveat = "  A clock mattered, so the seed may not repeat this run.";
    total.into_iter().chain(firsts).chain((timeout > 0).then(|| caveat.to_owned())).collect()
}

fn when(incident: &Incident) -> String {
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

/// Writes to standard error what each bot printed in one game.
pub fn show_output(names: &[String], record: &Record) {
    for (name, seat) in names.iter().zip(&record.seats).filter(|(_, seat)| !seat.printed.is_empty())
    {
        let (name, seed) = (printable(name), record.seed);
        tell(&format!("{name} printed, on board {seed}:\n{}", indented(&seat.printed)));
    }
}

/// Writes to standard error each bot's first fault of each kind in one game.
pub fn show_incidents(names: &[String], record: &Record) {
    for (name, seat) in names.iter().zip(&record.seats) {
        for incident in &seat.incidents {
            let heading =
                format!("{}: {} on board {}", printable(name), when(incident), record.seed);
            tell(&format!("{heading}:\n{}", indented(&incident.cause)));
        }
    }
}
