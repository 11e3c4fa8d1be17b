//! The JSON keys and CSV columns that other people's programs read. Add to these lists, but never
//! remove or rename an entry.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Desk;

const REPORT: &str = "game format seed games boards missing bots comparisons";
const BOT: &str = "bots.name bots.games bots.cut
    bots.metrics bots.metrics.*.mean bots.metrics.*.sd bots.metrics.*.median bots.metrics.*.ci95
    bots.faults bots.faults.timeout bots.faults.crash bots.faults.illegal
    bots.think_seconds bots.think_seconds.mean bots.think_seconds.max";
const COMPARISON: &str =
    "comparisons.a comparisons.b comparisons.metric comparisons.mean_difference
    comparisons.ci95 comparisons.p_value comparisons.p_holm comparisons.better";
const RESULTS: &str = "bots.wins bots.draws bots.losses";
const RATINGS: &str =
    "bots.elo bots.elo_ci95 comparisons.wins comparisons.draws comparisons.losses";
const SPRT: &str = "sprt sprt.elo0 sprt.elo1 sprt.alpha sprt.beta sprt.llr sprt.bounds
    sprt.pentanomial sprt.accepted";
const TROUBLES: &str = "not_loaded not_loaded.file not_loaded.reason
    bots.first_faults bots.first_faults.seed bots.first_faults.seat bots.first_faults.rival
    bots.first_faults.turn bots.first_faults.fault bots.first_faults.cause";
const OPPONENT: &str = "bots.opponent bots.opponent.name bots.opponent.faults
    bots.opponent.faults.timeout bots.opponent.faults.crash bots.opponent.faults.illegal";
const CATALOGUE: &str = "game human bots bots.name bots.about bots.parameters bots.parameters.name
    bots.parameters.default bots.parameters.about
    opponents opponents.name opponents.about opponents.parameters opponents.parameters.name
    opponents.parameters.default opponents.parameters.about";

/// The path of every key, with `*` for a metric's name.
fn paths(value: &Value, above: &str) -> BTreeSet<String> {
    let field = |(key, value): (&String, &Value)| match above {
        "bots.metrics." => paths(value, "bots.metrics.*."),
        _ => &paths(value, &format!("{above}{key}.")) | &[format!("{above}{key}")].into(),
    };
    match value {
        Value::Object(fields) => fields.iter().flat_map(field).collect(),
        Value::Array(items) => items.iter().flat_map(|item| paths(item, above)).collect(),
        _ => BTreeSet::new(),
    }
}

#[test]
fn json_keys_stay() {
    let desk = Desk::new()
        .with("broken.py", "def turn(:\n")
        .with("raises.py", "def preprocessing(*_): pass\ndef turn(*_): raise ValueError\n");
    let tournament = [REPORT, BOT, COMPARISON, RESULTS, RATINGS, TROUBLES];
    let cases: [(&str, &[&str]); 9] = [
        ("pacman bots", &[CATALOGUE]),
        ("pyrat play greedy", &[REPORT, BOT]),
        ("pyrat play greedy random", &[REPORT, BOT, COMPARISON, RESULTS]),
        ("pyrat eval greedy random --games 3", &[REPORT, BOT, COMPARISON]),
        ("pyrat eval greedy --games 1 --shard 1/2", &[REPORT]),
        ("pacman eval random --games 3", &[REPORT, BOT, OPPONENT]),
        (
            "pyrat duel greedy random --games 8 --sprt",
            &[REPORT, BOT, COMPARISON, RESULTS, RATINGS, SPRT],
        ),
        (
            "pyrat tournament greedy random . --games 8 --max-turns 9 --journal run.jsonl",
            &tournament,
        ),
        ("report run.jsonl", &tournament),
    ];
    for (command, groups) in cases {
        let json = serde_json::from_str(&desk.text(&format!("{command} --json"))).unwrap();
        let keys = groups.iter().flat_map(|group| group.split_whitespace());
        assert_eq!(paths(&json, ""), keys.map(String::from).collect(), "{command}");
    }
}

#[test]
fn csv_columns_and_metric_names_stay() {
    let desk = Desk::new();
    let header = |command: &str| {
        desk.text(&format!("{command} out.csv --games 4"));
        desk.read("out.csv").lines().next().unwrap().to_owned()
    };
    for (game, metrics) in [
        ("pyrat", "turns,score,moves,miss,stucks"),
        ("tetris", "lines,pieces"),
        ("pacman", "win_by_flags,win_by_survival,flags,turns"),
        ("synchro", "score,turns,damage"),
    ] {
        assert_eq!(
            header(&format!("{game} eval random --csv")),
            format!("game,seed,seat,bot,outcome,{metrics},cut,timeout,crash,illegal,think_seconds")
        );
    }
    assert_eq!(
        header("pyrat eval greedy --ranking-csv"),
        "rank,bot,turns,turns_low,turns_high,timeout,crash,illegal,not_loaded,\
         difference vs greedy,p_holm vs greedy"
    );
    assert_eq!(
        header("pyrat tournament greedy random --ranking-csv"),
        "rank,bot,elo,elo_low,elo_high,wins,draws,losses,score,score_low,score_high,timeout,crash,\
         illegal,not_loaded,points vs greedy,points vs random,p_holm vs greedy,p_holm vs random"
    );
}
