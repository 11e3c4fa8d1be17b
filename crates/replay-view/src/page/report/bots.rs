//! Each bot's results, thinking time and faults.

use game_core::Faults;
use match_runner::{BotReport, FirstFault, NotLoaded, duration_text};
use match_stats::Results;

use super::ranked::{FEW_BOTS, RankedContest};
use crate::page::chart::{Row, grouped, rows, shares};
use crate::page::document::escape;
use crate::page::sheet::{Sheet, folded, table, verbatim};

pub(super) fn results(sheet: Sheet, contest: &RankedContest) -> Sheet {
    let row = contest.ranked.iter().filter_map(|&(bot, _)| {
        let standing = bot.standing?;
        let Results { wins, draws, losses } = standing.results;
        let mut text =
            format!("{} won, {} drawn, {} lost", grouped(wins), grouped(draws), grouped(losses));
        text.extend(standing.elo.map(|elo| format!(" · Elo {:+.0}", elo + 0.0)));
        let plot = shares([("tone-won", wins), ("tone-even", draws), ("tone-lost", losses)]);
        Some(Row { name: &bot.name, tone: "", plot, text })
    });
    let row: Vec<_> = row.collect();
    if row.is_empty() || contest.report.games == 1 {
        return sheet;
    }
    let key = r#"<ul class="swatches"><li class="tone-won">won</li><li class="tone-even">drawn</li><li class="tone-lost">lost</li></ul>"#;
    let chart = format!(r#"<div class="chart">{key}{}</div>"#, rows(row, ""));
    sheet.section("Wins, draws and losses", "", &contest.folded_if_long(chart))
}

pub(super) fn thinking(sheet: Sheet, contest: &RankedContest) -> Sheet {
    let row = |&(bot, _): &(&BotReport, _)| {
        vec![
            bot.name.clone(),
            duration_text(bot.think_seconds.mean),
            duration_text(bot.think_seconds.max),
        ]
    };
    let html = table(&["bot", "mean game", "slowest game"], contest.ranked.iter().map(row));
    sheet.section("Thinking time", "", &contest.folded_if_long(html))
}

pub(super) fn faults(sheet: Sheet, contest: &RankedContest) -> Sheet {
    let mut faulty: Vec<(String, Faults, u64, &[FirstFault])> = Vec::new();
    for bot in &contest.report.bots {
        faulty.push((bot.name.clone(), bot.faults, bot.cut, &bot.first_faults));
        if let Some(other) = &bot.opponent {
            let name = format!("{}, the opponent of {}", other.name, bot.name);
            faulty.push((name, other.faults, 0, &other.first_faults));
        }
    }
    faulty.retain(|(_, faults, cut, _)| faults.total() + cut > 0);
    if faulty.is_empty() {
        let none =
            r#"<p class="aside">No timeout, crash or illegal answer, and no game cut short.</p>"#;
        return sheet.section("Faults", "", none);
    }

    let counts = faulty.iter().map(|(name, faults, cut, _)| {
        let counts = [faults.timeout, faults.crash, faults.illegal, *cut].map(grouped);
        [name.clone()].into_iter().chain(counts).collect()
    });
    let mut html = table(&["bot", "timeouts", "crashes", "illegal", "games cut"], counts);
    let mut causes = String::new();
    for (name, _, _, firsts) in &faulty {
        causes.extend(firsts.iter().map(|first| cause(name, first)));
    }
    html += &if faulty.len() > FEW_BOTS { folded("First causes", &causes) } else { causes };
    sheet.section(
        "Faults",
        "A game is cut when it reaches the limit on its length, or nobody moves any more.",
        &html,
    )
}

pub(super) fn not_loaded(sheet: Sheet, contest: &RankedContest) -> Sheet {
    let entry = |NotLoaded { file, reason, .. }: &NotLoaded| {
        format!(r#"<p class="cause"><b>{}</b></p>{}"#, escape(file), verbatim(reason))
    };
    let files = &contest.report.not_loaded;
    let mut html: String = files.iter().map(entry).collect();
    if files.len() > FEW_BOTS {
        html = folded(&format!("Show {} files", files.len()), &html);
    }
    sheet.section("Did not load", "These took no part.", &html)
}

fn cause(name: &str, FirstFault { seed, seat, rival, incident, .. }: &FirstFault) -> String {
    let kind = incident.fault;
    let when = match incident.turn {
        0 => "while preparing".to_owned(),
        turn => format!("at turn {turn}"),
    };
    let rival = rival.as_ref().map(|name| format!(" against {}", escape(name))).unwrap_or_default();
    format!(
        r#"<p class="cause"><b>{}</b>: first {kind}, {when} on board {seed}, in seat {seat}{rival}</p>{}"#,
        escape(name),
        verbatim(&incident.cause)
    )
}
