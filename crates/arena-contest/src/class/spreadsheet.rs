//! `grades.csv`: a row for each team, in the order of their names.

use super::grades::{Grades, Team, TeamState};
use crate::text::spreadsheet_text;

const COLUMNS: [&str; 17] = [
    "team",
    "state",
    "entry",
    "rank",
    "mark",
    "mark_low",
    "mark_high",
    "verdict",
    "games",
    "wins",
    "draws",
    "losses",
    "timeout",
    "crash",
    "illegal",
    "reason",
    "page",
];

pub(super) fn render(grades: &Grades) -> csv::Result<String> {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    writer.write_record(COLUMNS)?;
    for team in &grades.teams {
        writer.write_record(row(team))?;
    }
    drop(writer);
    let text = String::from_utf8_lossy(&bytes);
    // Excel takes a file for UTF-8 only if it starts with this mark.
    Ok(if text.is_ascii() { text.into_owned() } else { format!("\u{feff}{text}") })
}

fn row(team: &Team) -> Vec<String> {
    let number = |value: Option<f64>| {
        value.map(|value| ((value * 1e4).round() / 1e4).to_string()).unwrap_or_default()
    };
    let mut row = vec![
        spreadsheet_text(&team.team),
        team.state.into(),
        spreadsheet_text(team.entry.as_deref().unwrap_or_default()),
        number(team.rank.map(|rank| rank as f64)),
        number(team.mark),
        number(team.mark_ci95.map(|interval| interval.low)),
        number(team.mark_ci95.map(|interval| interval.high)),
        team.verdict.map(String::from).unwrap_or_default(),
    ];
    let results = team.performance.results;
    let faults = team.performance.faults;
    let games = team.performance.games as u64;
    for count in [
        games,
        results.wins,
        results.draws,
        results.losses,
        faults.timeout,
        faults.crash,
        faults.illegal,
    ] {
        row.push(if team.state == TeamState::Played { count.to_string() } else { String::new() });
    }
    row.extend([spreadsheet_text(&team.short_reason()), team.page.clone()]);
    row
}
