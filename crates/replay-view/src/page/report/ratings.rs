//! A tournament's ratings and its cross table.

use match_runner::{BotReport, Encounter, Format, decimals_for, p_value_text};
use match_stats::Results;
use serde_json::json;

use super::numbers::counted;
use super::ranked::RankedContest;
use crate::page::chart::{Estimate, estimates, figure};
use crate::page::document::escape;
use crate::page::sheet::{Sheet, table};

/// The cross table grows with the square of this.
const MOST_CROSSED: usize = 120;

/// The headline of a tournament, and the sentence that backs it.
pub(super) fn verdict(contest: &RankedContest) -> Option<(String, String)> {
    let report = contest.report;
    let leader = contest.ranked[0].0;
    let first = &report.bots[0];
    let metric = &report.metric;
    let (bot, headline) = match report.format {
        Format::RoundRobin => (leader, leaders(contest)),
        Format::Gauntlet => {
            let percent = 100.0 * first.standing?.results.score()?;
            (first, format!("{} takes {percent:.0}% of the points in its gauntlet.", first.name))
        }
        _ => return None,
    };
    let [better, worse] = contest.ranking.better_and_worse(bot);
    let detail = format!(
        "Elo {}. Of its {}, it is shown to be better on {metric} than {better}, and worse than {worse}.",
        elo(bot)?,
        counted(report.bots.len() - 1, "rival"),
    );
    Some((headline, detail))
}

fn leaders(contest: &RankedContest) -> String {
    let rating = |bot: &BotReport| Some(bot.standing?.elo?.round());
    let bots = contest.ranking.bots();
    match bots.iter().take_while(|bot| rating(bot) == rating(bots[0])).count() - 1 {
        0 => format!("{} has the highest rating.", bots[0].name),
        1 => format!("{} shares the highest rating with {}.", bots[0].name, bots[1].name),
        others => format!("{} shares the highest rating with {others} others.", bots[0].name),
    }
}

fn elo(bot: &BotReport) -> Option<String> {
    let standing = bot.standing?;
    let margin = standing.elo_ci95.map(|range| format!(" ± {:.0}", range.margin()));
    Some(format!("{:+.0}{}", standing.elo?.round() + 0.0, margin.unwrap_or_default()))
}

pub(super) fn ratings(sheet: Sheet, contest: &RankedContest) -> Sheet {
    if !contest.report.is_tournament() {
        return sheet;
    }
    let bots = contest.ranked.iter().filter_map(|&(bot, tone)| {
        let standing = bot.standing?;
        let text = format!("{} · {:.0}%", elo(bot)?, 100.0 * standing.results.score()?);
        Some(Estimate {
            name: &bot.name,
            tone,
            value: standing.elo?,
            interval: standing.elo_ci95,
            text,
        })
    });
    let note = "The dot is the most likely rating, and the bar its 95% interval. A lead of 400 means odds of ten to one.";
    sheet.section(
        "Ratings",
        note,
        &figure("Elo", "the mean is 0; with the share of the points", &estimates(bots.collect())),
    )
}

pub(super) fn cross_table(sheet: Sheet, contest: &RankedContest) -> Sheet {
    let metric = &contest.report.metric;
    let pairs = counted(contest.report.comparisons.len(), "pair");
    match contest.report.format {
        Format::RoundRobin => {
            let mut note = format!(
                "Each row's wins, draws and losses against each column: blue for more than half of \
                 the points, orange for less. A framed cell is a difference in {metric} with p below \
                 0.05, corrected for {pairs}."
            );
            if contest.ranked.len() > MOST_CROSSED {
                note += &format!(" These are the best {MOST_CROSSED} bots.");
            }
            sheet.section("Cross table", &note, &(record_finder(contest) + &grid(contest)))
        }
        Format::Gauntlet => {
            let note =
                format!("The p-values are of the difference in {metric}, corrected for {pairs}.");
            sheet.section("Cross table", &note, &gauntlet(contest))
        }
        _ => sheet,
    }
}

fn record(results: Results) -> [u64; 3] {
    [results.wins, results.draws, results.losses]
}

/// The element of `records.js`, which knows every bot, however many there are.
fn record_finder(contest: &RankedContest) -> String {
    let bots = contest.ranking.bots();
    let mut results = Vec::new();
    for (rank, &bot) in bots.iter().enumerate() {
        let against = |other| Some(record(contest.ranking.between(bot, other)?.results?));
        results.push(bots[..rank].iter().copied().map(against).collect::<Vec<_>>());
    }
    let names: Vec<&str> = bots.iter().map(|bot| bot.name.as_str()).collect();
    let records = escape(&json!({ "bots": names, "results": results }).to_string());
    format!(r#"<arena-records data-records="{records}"></arena-records>"#)
}

fn grid(contest: &RankedContest) -> String {
    let bots = &contest.ranking.bots()[..contest.ranked.len().min(MOST_CROSSED)];
    let cell = |bot, other: &'_ BotReport, encounter: Option<Encounter>| {
        let encounter = encounter?;
        let score = encounter.results?.score()?;
        let [results, difference, p] = words(&encounter)?;
        let title = format!(
            "{bot} against {}: {results}; {} {difference}, {p}",
            other.name, contest.report.metric
        );
        let shade = (score * 6.0).round();
        let sure = if encounter.is_better.is_some() { " sure" } else { "" };
        let text = record(encounter.results?).map(|count| count.to_string()).join("–");
        Some(format!(r#"<td class="shade-{shade}{sure}" title="{}">{text}</td>"#, escape(&title)))
    };
    let mut html = String::from(
        r#"<div class="chart cross" tabindex="0" role="group" aria-label="Cross table"><table><thead><tr><td></td>"#,
    );
    for rank in 1..=bots.len() {
        html += &format!(r#"<th scope="col">{rank}</th>"#);
    }
    html += "</tr></thead><tbody>";
    for (rank, &bot) in (1..).zip(bots) {
        html += &format!(r#"<tr><th scope="row"><span>{rank}</span> {}</th>"#, escape(&bot.name));
        for &other in bots {
            let cell = cell(&bot.name, other, contest.ranking.between(bot, other));
            html += cell.as_deref().unwrap_or("<td></td>");
        }
        html += "</tr>";
    }
    html + "</tbody></table></div>"
}

fn gauntlet(contest: &RankedContest) -> String {
    let first = &contest.report.bots[0];
    let row = |&other: &&'_ BotReport| {
        let encounter = contest.ranking.between(first, other)?;
        let verdict =
            encounter.is_better.map_or("cannot tell", |it| if it { "better" } else { "worse" });
        Some([&[other.name.clone()][..], &words(&encounter)?, &[verdict.into()]].concat())
    };
    let against = format!("{} against", first.name);
    let heads = [&*against, "games", &contest.report.metric, "test", "verdict"];
    table(&heads, contest.ranking.bots().iter().filter_map(row))
}

/// The results, the difference and the p-value.
fn words(encounter: &Encounter) -> Option<[String; 3]> {
    let results = encounter.results?;
    let difference = encounter.difference;
    Some([
        format!("{} won, {} drawn, {} lost", results.wins, results.draws, results.losses),
        format!("{difference:+.*}", decimals_for(difference)),
        encounter.comparison.p_holm.map_or("no test".into(), p_value_text),
    ])
}
