//! `class`, from a messy download to the grades.

use std::fs;

use serde_json::{Value, json};

use crate::support::{GAMES, WorkDir, zipped};

const STUCK: &str = "def turn(*_):\n    return 'U'\n";
const WANDERS: &str = "import random\ndef turn(*_):\n    return random.choice('UDLR')\n";
const RAISES: &str = "def turn(*_):\n    return secret_idea / 0\n";
const SMALL: &str = "--width 5 --height 5 --cheese 3 --max-turns 60 --turn-ms 0 --prep-ms 0";

fn class(workdir: &WorkDir, arguments: &str) -> Value {
    workdir.json(&format!("pyrat class {arguments} {SMALL} --seed 1"))
}

/// One key of each team's row.
fn column(grades: &Value, key: &str) -> Value {
    let teams = grades["teams"].as_array().unwrap().iter();
    teams.map(|team| (team["team"].as_str().unwrap(), team[key].clone())).collect()
}

#[test]
fn each_team_has_a_row_whatever_it_handed_in() {
    let script = "from player import *\n";
    let workdir = WorkDir::new()
        .with("in/two/v1.py", STUCK)
        .with("in/two/v2.py", WANDERS)
        .with("in/script/player.py", WANDERS)
        .with("in/script/game.py", "open('ran.txt', 'w')\nraise SystemExit(3)")
        .with("in/misspelt/player.py", STUCK.replace(" turn", " Turn"))
        .with("in/broken/player.py", "def turn(:")
        .with("in/copier/player.py", "from two.v2 import turn")
        .with(
            "in/zip.zip",
            zipped(&[(
                "x/in.zip",
                &zipped(&[("me.py", script.as_bytes()), ("lib/player.txt", b"")]),
            )]),
        )
        .with("in/twice/p.py", WANDERS)
        .with("in/twice/p.zip", zipped(&[("p.py", WANDERS.as_bytes())]))
        .with("in/slip.zip", zipped(&[("../../out.py", STUCK.as_bytes())]))
        .with("in/packed.rar", "?")
        .with("in/essay.pdf", "?")
        .with("in/=file.py", RAISES)
        .with("roster.csv", "Team\ntwo\nZoé\n");
    let grades = class(&workdir, "in --out out --games 2 --roster roster.csv --against greedy");
    let states = json!({
        "=file": "played", "Zoé": "missing", "broken": "did-not-load", "copier": "did-not-load",
        "essay": "no-player", "misspelt": "no-player", "packed": "did-not-load", "script": "played",
        "slip": "did-not-load", "twice": "played", "two": "ambiguous", "zip": "no-player",
    });
    assert_eq!(column(&grades, "state"), states);
    let reasons = column(&grades, "reason");
    for (team, words) in [
        ("misspelt", "Turn may be misspelt"),
        ("broken", "SyntaxError"),
        ("slip", "outside"),
        ("two", "v1.py, v2.py"),
    ] {
        assert!(reasons[team].as_str().unwrap().contains(words), "{}", reasons[team]);
    }
    assert_eq!(reasons["script"], Value::Null);
    assert_eq!(fs::read_dir(workdir.path("in/script")).unwrap().count(), 2);

    let table = workdir.read("out/grades.csv");
    assert!(table.starts_with("\u{feff}team,") && table.contains("\n'=file,played"), "{table}");
    assert_eq!(table.lines().count(), 13);
    assert_eq!(fs::read_dir(workdir.path("out/teams")).unwrap().count(), 12);
}

#[test]
fn players_are_copies_only_if_all_that_they_may_use_is_the_same() {
    let imports = format!("import helper\n{STUCK}");
    let mut workdir = WorkDir::new()
        .with("in/same/p.py", STUCK)
        .with("in/same/report.pdf", "?")
        .with("in/same/code.zip", zipped(&[("p.py", STUCK.as_bytes())]));
    for copy in ["a", "b"] {
        workdir = workdir
            .with(&format!("in/data/{copy}/p.py"), STUCK)
            .with(&format!("in/data/{copy}/model/weights.txt"), copy)
            .with(&format!("in/module/{copy}/players/p.py"), &imports)
            .with(&format!("in/module/{copy}/helper.py"), format!("{copy} = 1"));
    }
    let grades = class(&workdir, "in --out out --games 2 --against greedy");
    let states = json!({ "data": "ambiguous", "module": "ambiguous", "same": "played" });
    assert_eq!(column(&grades, "state"), states);
}

#[test]
fn a_team_with_too_many_files_is_told_so_and_entry_picks_among_them() {
    let mut workdir = WorkDir::new().with("in/ann/z.py", STUCK);
    for number in 0..200 {
        workdir = workdir.with(&format!("in/ann/{number}.py"), "");
    }
    let command = "in --out out --games 2 --against greedy";
    let team = &class(&workdir, command)["teams"][0];
    assert_eq!(team["state"], "ambiguous");
    assert!(team["reason"].as_str().unwrap().contains("over 200 files"));
    assert_eq!(class(&workdir, &format!("{command} --entry z.py"))["teams"][0]["state"], "played");
}

#[test]
fn the_frozen_store_gives_its_seed_and_a_later_version_is_refused() {
    let sample = include_str!("../fixtures/class-version-1.jsonl");
    let store = "out/.arena-class/games.jsonl";
    let command = format!("pyrat class in --out out --games 2 --against greedy {SMALL}");
    let workdir = WorkDir::new().with("in/ann.py", WANDERS).with(store, sample);
    let output = workdir.run_unseeded(&format!("{command} --json"));
    let grades: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(grades["seed"], 77);
    // Another version of arena plays the games again.
    let reused = if env!("CARGO_PKG_VERSION") == "0.1.0" { 2 } else { 0 };
    assert_eq!(grades["reused"], reused);

    let workdir = workdir.with(store, sample.replace(r#""version":1"#, r#""version":2"#));
    workdir.refuses(&command, "of version 2, and this program reads version 1");
}

#[test]
fn a_crash_that_the_sandbox_may_have_caused_is_pointed_out() {
    let denied = "def turn(*_):\n    raise PermissionError(13, 'Permission denied')\n";
    let workdir = WorkDir::new().with("in/ann.py", denied).with("in/bob.py", RAISES);
    let reasons = json!({
        "ann": "Its first fault: crash, at something that it may not do in a sandbox.",
        "bob": "Its first fault: crash.",
    });
    assert_eq!(column(&class(&workdir, "in --out out --games 2"), "reason"), reasons);
}

#[test]
fn a_page_shows_only_its_own_teams_traceback() {
    let workdir = WorkDir::new().with("in/ann.py", RAISES).with("in/bob.py", WANDERS);
    class(&workdir, "in --out out --games 2");
    let own = workdir.read("out/teams/ann.html");
    assert!(own.contains("File &quot;ann.py&quot;, line 2") && own.contains("secret_idea"));
    assert_eq!(own.matches("<arena-player").count(), 2);
    for page in ["out/teams/bob.html", "out/index.html"] {
        assert!(!workdir.read(page).contains("secret_idea"), "{page}");
    }
}

#[test]
fn a_rerun_plays_only_the_new_games_and_equals_a_fresh_run() {
    let mut workdir =
        WorkDir::new().with("in/ann.py", RAISES).with("in/cy.py", WANDERS).with("in/dee.py", STUCK);
    let counts = |grades: &Value| {
        [&grades["played"], &grades["reused"]].map(|count| count.as_u64().unwrap())
    };
    assert_eq!(counts(&class(&workdir, "in --out out --games 2")), [6, 0]);
    workdir = workdir.with("in/bob.py", WANDERS).with("out/grades.csv", "team,my own mark");
    assert_eq!(counts(&class(&workdir, "in --out out --games 2")), [6, 6]);
    assert_eq!(workdir.read("out/grades.edited-1.csv"), "team,my own mark");

    workdir = workdir.with("in/dee.py", WANDERS);
    fs::remove_file(workdir.path("in/cy.py")).unwrap();
    let again = class(&workdir, "in --out out --games 2");
    assert_eq!(counts(&again), [4, 2]);
    let fresh = class(&workdir, "in --out fresh --games 2");
    for key in ["teams", "bots", "comparisons"] {
        assert_eq!(again[key], fresh[key]);
    }
    assert_eq!(workdir.read("out/grades.csv"), workdir.read("fresh/grades.csv"));
    assert!(!workdir.path("out/teams/cy.html").exists());
    assert_eq!(counts(&class(&workdir, "in --out out --games 2 --stall 7")), [6, 0]);
}

#[test]
fn an_entry_is_picked_by_its_name_or_by_its_results() {
    let download = zipped(&[
        ("Ann Lee_7_assignsubmission_file_/a.py", STUCK.as_bytes()),
        ("Ann Lee_7_assignsubmission_file_/ai/Final.py", WANDERS.as_bytes()),
        ("Bob_8_assignsubmission_file_a.py", STUCK.as_bytes()),
    ]);
    let workdir = WorkDir::new().with("in.zip", download).with("stuck.py", STUCK);
    let run = |entry| {
        class(&workdir, &format!("in.zip --out out --games 8 --against stuck.py --entry {entry}"))
    };
    assert_eq!(column(&run("final*"), "entry"), json!({ "Ann Lee": "ai/Final.py", "Bob": null }));
    assert_eq!(column(&run("best"), "entry"), json!({ "Ann Lee": "ai/Final.py", "Bob": "a.py" }));
}

#[test]
fn a_pass_mark_needs_the_whole_interval() {
    let turns = |first| format!("def choose(board, view):\n    return {first}");
    let workdir = WorkDir::new().with("in/quits.py", turns("-1")).with("in/none/notes.txt", "");
    workdir.text("tetris new in/plays.py");
    let run = |mark: f64| {
        workdir.json(&format!(
            "tetris class in --out out --size 5 --games 40 --seed 1 --turn-ms 0 --pass-mark {mark}"
        ))
    };
    let grades = run(0.1);
    assert_eq!(
        column(&grades, "verdict"),
        json!({ "none": "failed", "plays": "passed", "quits": "failed" })
    );
    let own_mark = column(&grades, "mark")["plays"].as_f64().unwrap();
    assert_eq!(column(&run(own_mark), "verdict")["plays"], "too close to call");
}

#[test]
fn every_games_starter_is_graded_beside_a_reference() {
    for game in GAMES {
        let workdir = WorkDir::new().with("in/.keep", "");
        workdir.text(&format!("{game} new in/ann.py"));
        let grades =
            workdir.json(&format!("{game} class in --out out --games 2 --seed 1 --against random"));
        assert_eq!(column(&grades, "rank"), json!({ "ann": 1 }), "{game}");
        assert_eq!([&grades["bots"][0]["name"], &grades["bots"][1]["name"]], ["ann", "random"]);
    }
}

#[test]
fn nothing_of_the_teachers_is_replaced() {
    let workdir =
        WorkDir::new().with("in/ann.py", STUCK).with("mine/grades.csv", "x").with("not.zip", "x");
    workdir.refuses("pyrat class in --out in/grades", "among the submissions");
    workdir.refuses("pyrat class in --out mine", "not from an earlier run");
    workdir.refuses("pyrat class not.zip --out out", "cannot unpack not.zip");
    workdir.refuses("pyrat class in --out out --pass-mark 60", "such as 0.6 or 60%");
    assert!(!workdir.path("out").exists());
}

#[test]
fn a_game_in_which_nobody_moves_ends_early() {
    let workdir = WorkDir::new().with("in/a.py", STUCK).with("in/b.py", STUCK);
    for (command, most) in [
        ("class in --out out", 150.0),
        ("duel in/a.py in/b.py", 1050.0),
        ("duel in/a.py in/b.py --stall 5", 55.0),
    ] {
        let report = workdir.json(&format!("pyrat {command} --games 2 --seed 1 --turn-ms 0"));
        assert!(crate::support::mean(&report, 0, "turns") < most, "{command}");
        assert_eq!(report["bots"][0]["stalled"], 2);
        assert!(report["comparisons"][0]["caveats"].to_string().contains("stalled"));
    }
    workdir.text("pyrat play in/a.py in/b.py --stall 5 --seed 1 --turn-ms 0 --html game.html");
    assert!(workdir.read("game.html").contains("turns, with nobody moving."));
}

#[test]
fn a_tournament_runs_no_script_and_names_whom_it_leaves_out() {
    let workdir = WorkDir::new()
        .with("in/a/best.py", STUCK)
        .with("in/a/game.py", "import best\nopen('ran.txt', 'w')")
        .with("in/b/copy.py", "from a.best import turn")
        .with("in/c/player.py", "def Turn(): pass")
        .with("in/d.zip", "");
    let output = workdir.run("pyrat tournament in --games 2 --max-turns 1 --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([0, 1].map(|index| &report["not_loaded"][index]["file"]), ["in/c", "in/d.zip"]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("b/copy.py imports code from a"));
    assert!(!workdir.path("in/a/ran.txt").exists());
}

#[test]
fn a_few_lost_games_do_not_fail_a_team_but_more_do() {
    let workdir = WorkDir::new().with("in/ann.py", STUCK);
    for (games, verdict) in [(4, "too close to call"), (12, "failed")] {
        let grades = workdir.json(&format!(
            "pyrat class in --out out --seed 1 --against greedy --pass-mark 50% --games {games}"
        ));
        assert_eq!(column(&grades, "verdict")["ann"], verdict);
    }
}
