//! `tune`.

use std::fs;

use serde_json::json;

use crate::support::{WorkDir, mean};

const BAD_WEIGHTS: &str =
    "tetris tune dellacherie:holes=8 --size 6 --param holes=-20..10 --games 3000";

#[test]
fn a_bad_weight_is_mended_and_the_gain_holds_on_other_seeds() {
    let workdir = WorkDir::new();
    let tuned = workdir.json(&format!("{BAD_WEIGHTS} --seed 1 --html t.html"));
    assert_eq!((&tuned["gain"], &tuned["holdout"]["better"]), (&json!(true), &tuned["best"]));
    assert!(
        tuned["games"].as_u64().unwrap() <= 3000
            && tuned["parameters"]["holes"].as_f64().unwrap() < 0.0
    );
    assert!(workdir.read("t.html").contains("importance"));

    // The holdout is an ordinary evaluation of the printed bot, on boards after the search's.
    let bots = format!("{} dellacherie:holes=8", tuned["best"].as_str().unwrap());
    let seed = &tuned["holdout_seed"];
    let games = &tuned["holdout_boards"];
    let report =
        workdir.json(&format!("tetris eval {bots} --size 6 --seed {seed} --games {games}"));
    assert_eq!(report["comparisons"][0], tuned["holdout"]);
    assert!(seed.as_u64().unwrap() > 100 && mean(&report, 0, "lines") > mean(&report, 1, "lines"));
}

#[test]
fn threads_and_an_interruption_change_nothing() {
    let workdir = WorkDir::new();
    let whole = workdir.json(&format!("{BAD_WEIGHTS} --seed 2 --threads 1 --journal j"));
    let journal = workdir.read("j");
    fs::write(workdir.path("j"), &journal[..journal.len() / 2]).unwrap();
    assert_eq!(workdir.json(&format!("{BAD_WEIGHTS} --threads 3 --journal j")), whole);
    assert_eq!(workdir.read("j"), journal);
    workdir.refuses(&format!("{BAD_WEIGHTS} --journal j --pieces standard"), "--pieces differs");
}

#[test]
fn the_frozen_journal_resumes_and_a_later_version_is_refused() {
    let sample = include_str!("../fixtures/tuning-version-1.jsonl");
    let command =
        "tetris tune dellacherie --size 5 --param holes --param wells --games 100 --seed 3";
    let workdir = WorkDir::new().with("j", sample);
    assert_eq!(workdir.json(&format!("{command} --journal j")), workdir.json(command));
    assert!(workdir.read("j").starts_with(sample) && workdir.read("j") != sample);

    let later = sample.replace(r#""version":1"#, r#""version":2"#) + "{";
    let workdir = workdir.with("j", &later);
    workdir.refuses(
        &format!("{command} --journal j"),
        "of version 2, and this program reads version 1",
    );
    assert_eq!(workdir.read("j"), later);
}

#[test]
fn a_python_bots_defaults_are_searched_and_a_crash_loses() {
    let source = "
def pacman(board, view, caution=2, is_fragile=True):
    assert not is_fragile or caution == 2 and view['turn'] < 3
    return view['moves'][0]";
    let workdir = WorkDir::new().with("a.py", source);
    let tuned = workdir
        .json("pacman tune a.py --param caution=1..2 --param is_fragile --games 40 --seed 1");
    assert_eq!(tuned["parameters"]["is_fragile"], false);
    workdir.refuses("pacman tune a.py --param depth=1..2", "no parameter depth");
    workdir.refuses("pacman tune a.py --param caution=0.5..2", "whole numbers");
}

#[test]
fn a_command_gets_its_values_in_its_braces() {
    let script =
        r#"n=0; while read -r _; do n=$((n+1)); echo "{\"id\":$n,\"action\":\"$1\"}"; done"#;
    let workdir = WorkDir::new().with("b.sh", script);
    let mut command =
        workdir.command("pyrat tune --against greedy --games 40 --max-turns 3 --seed 1 --json");
    let output =
        command.args(["cmd:sh b.sh {way=east}", "--param", "way=north,south"]).output().unwrap();
    let tuned = crate::support::without_timings(&output.stdout);
    assert_eq!(tuned["start"], "cmd:sh b.sh east");
    assert_eq!(
        tuned["best"],
        format!("cmd:sh b.sh {}", tuned["parameters"]["way"].as_str().unwrap())
    );
}

#[test]
fn a_bad_request_is_refused_before_any_game() {
    let workdir = WorkDir::new().with("mine.txt", "notes");
    for (arguments, cause) in [
        ("pacman tune random", "declares no parameter"),
        ("pacman tune evaluator --param flags", "did you mean 'flag'"),
        ("pacman tune evaluator --param flag=2..1", "LOW the smaller"),
        ("pacman tune evaluator --param flag=0..1e9", "from -10000 to 10000"),
        ("pacman tune Creature.java", "a Java project, which has no parameters"),
        ("pacman tune evaluator --games 5", "at least 20"),
        ("pacman tune evaluator --journal mine.txt", "left as it is"),
        ("tetris tune dt10 --against random", "no --against"),
    ] {
        workdir.refuses(arguments, cause);
    }
}
