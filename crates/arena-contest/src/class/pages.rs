//! The class's page, which quotes no code, and a page for each team, which quotes only its own.

use match_stats::Results;
use replay_view::page::Sheet;

use super::grades::{Grades, Team, TeamState, Verdict};
use super::marks::Meeting;
use super::replays::WorstGame;
use crate::results::kind_and_turn;

pub(super) fn of_class(grades: &Grades) -> String {
    let teams = grades.teams.len();
    let passed = grades.teams.iter().filter(|team| team.verdict == Some(Verdict::Passed)).count();
    let headline = match grades.marking.pass_mark {
        Some(_) => format!("{passed} of {teams} teams passed."),
        None => format!("{} of {teams} teams played.", grades.playing().count()),
    };
    let (heads, rows) = grades.table();
    let with_reasons = grades.teams.iter().filter(|team| team.reason.is_some());
    let reasons: Vec<String> =
        with_reasons.map(|team| format!("{}: {}", team.team, team.short_reason())).collect();
    let links: Vec<(&str, &str)> =
        grades.teams.iter().map(|team| (&*team.team, &*team.page)).collect();

    let mut sheet = Sheet::new(&subject(grades), &headline, &grades.key())
        .caveats(&grades.caveats)
        .listing("Grades", "", &heads, rows)
        .sentences("Reasons", &reasons)
        .links(
            "The teams' pages",
            "Each is for its own team: it shows that team's tracebacks.",
            &links,
        );
    sheet = against_references(references(sheet, grades), grades);
    if let Some(report) = &grades.report {
        sheet = sheet.standings(report);
    }
    sheet.finish()
}

pub(super) fn of_team(grades: &Grades, team: &Team, worst_games: &[WorstGame]) -> String {
    let performance = &team.performance;
    let mut sheet = Sheet::new(&subject(grades), &headline(grades, team), &grades.key());
    if team.state == TeamState::Played {
        sheet = sheet.facts(&facts(grades, team));
    }
    if let Some(reason) = &team.reason {
        let heading = if team.state == TeamState::Played { "Notes" } else { "The reason" };
        sheet = sheet.verbatim(heading, "", reason);
    }

    let row = |(rival, meeting): (&String, &Meeting)| {
        vec![rival.clone(), grades.marking.text(meeting.mark), record_text(meeting.results)]
    };
    let rows = performance.by_rival.iter().map(row).collect();
    sheet = references(
        sheet.listing("Against each rival", "", &["rival", "mark", "won–drawn–lost"], rows),
        grades,
    );
    for (game, incident) in &performance.incidents {
        sheet =
            sheet.verbatim(&format!("First {}", kind_and_turn(incident)), game, &incident.cause);
    }
    let own_games = worst_games.iter().filter(|game| game.team == team.team);
    for (game, heading) in own_games.zip(["The worst game", "The second worst game"]) {
        sheet = match &game.replay {
            Some(replay) => sheet.game(heading, &game.description, replay),
            None => sheet.sentences(
                heading,
                &[format!("{} It ended differently when it was played again.", game.description)],
            ),
        };
    }
    sheet.finish()
}

fn subject(grades: &Grades) -> String {
    format!("{} · a class of {} teams · seed {}", grades.game, grades.teams.len(), grades.seed)
}

fn headline(grades: &Grades, team: &Team) -> String {
    let finding = match (team.state, team.mark) {
        (TeamState::Played, Some(mark)) => format!("has the mark {}", grades.marking.text(mark)),
        (TeamState::Played, None) => "has no mark".to_owned(),
        (TeamState::Missing, _) => "handed in nothing".to_owned(),
        (TeamState::NoPlayer, _) => "handed in no player".to_owned(),
        (TeamState::Ambiguous, _) => "handed in several players".to_owned(),
        (TeamState::DidNotLoad, _) => "handed in something that did not load".to_owned(),
    };
    let verdict = team.verdict.map(|verdict| format!(": {}", String::from(verdict)));
    format!("{} {finding}{}.", team.team, verdict.unwrap_or_default())
}

fn facts(grades: &Grades, team: &Team) -> Vec<(&'static str, String)> {
    let performance = &team.performance;
    let count = |count: u64| if count > 0 { count.to_string() } else { String::new() };
    let mut facts = vec![
        ("entry", team.entry.clone().unwrap_or_default()),
        (
            "rank",
            team.rank
                .map(|rank| format!("{rank} of {}", grades.playing().count()))
                .unwrap_or_default(),
        ),
        ("95% interval", grades.interval_text(team.mark_ci95)),
        ("games", performance.games.to_string()),
        ("won–drawn–lost", record_text(performance.results)),
        ("timeouts", count(performance.faults.timeout)),
        ("crashes", count(performance.faults.crash)),
        ("illegal answers", count(performance.faults.illegal)),
        ("games stalled", count(performance.stalled as u64)),
    ];
    facts.retain(|(_, value)| !value.is_empty());
    facts
}

/// Bots that play alone are best judged beside the references.
fn references(sheet: Sheet, grades: &Grades) -> Sheet {
    if grades.report.as_ref().is_none_or(|report| report.is_tournament()) {
        return sheet;
    }
    let heads = ["reference", "mark", "95% interval"];
    sheet.listing("The references", "They played the same boards.", &heads, grades.reference_rows())
}

fn against_references(sheet: Sheet, grades: &Grades) -> Sheet {
    let mut heads = vec!["team"];
    heads.extend(grades.references.iter().map(|(name, _)| name.as_str()));
    let row = |team: &Team| {
        let records = heads[1..]
            .iter()
            .map(|&name| Some(record_text(team.performance.by_rival.get(name)?.results)));
        [Some(team.team.clone())].into_iter().chain(records).collect::<Option<Vec<_>>>()
    };
    let rows = grades.ranked().into_iter().filter(|_| heads.len() > 1).filter_map(row).collect();
    sheet.listing("Against each reference", "Games won, drawn and lost.", &heads, rows)
}

fn record_text(results: Results) -> String {
    let Results { wins, draws, losses } = results;
    if results == Results::default() {
        String::new()
    } else {
        format!("{wins}–{draws}–{losses}")
    }
}
