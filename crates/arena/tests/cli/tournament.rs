//! Tournaments, folders of bots and the sequential test.

use std::fs;

use serde_json::Value;

use crate::support::{WorkDir, assert_near};

/// No clock, so that a busy machine changes nothing.
const SMALL: &str =
    "--width 5 --height 4 --cheese 3 --max-turns 20 --turn-ms 0 --prep-ms 0 --seed 1";

/// A player that heads for the cheese, but rests on every `pace`th turn.
fn walker(pace: u32) -> String {
    format!(
        r#"
from pyrat import Action, Player

class Walker(Player):
    def turn(self, maze, state):
        assert set(state.player_locations) == {{self.get_name(), "opponent"}}
        if state.turn % {pace} == {pace} - 1:
            return Action.NOTHING
        here = state.player_locations[self.get_name()]
        queue = list(state.cheese)
        for cell in queue:
            if here in maze.get_neighbors(cell):
                return maze.locations_to_action(here, cell)
            queue += [other for other in maze.get_neighbors(cell) if other not in queue]
"#
    )
}

fn turn(body: &str) -> String {
    format!(
        "import os\nfrom pyrat import Player\nclass Bot(Player):\n    def turn(self, maze, state):\n        {body}\n"
    )
}

fn save(workdir: &WorkDir, name: &str, contents: impl AsRef<[u8]>) {
    fs::create_dir_all(workdir.path(name).parent().unwrap()).unwrap();
    fs::write(workdir.path(name), contents).unwrap();
}

fn texts<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap()).collect()
}

/// Thirty entries, of which four do not load and three fail in play, among files that are no entries.
fn class() -> WorkDir {
    let workdir = WorkDir::new();
    for student in 0..20 {
        save(&workdir, &format!("class/s{student:02}/player.py"), walker(2 + student * student));
    }
    let notebook = serde_json::json!({"cells": [{"cell_type": "code", "source": [walker(9)]}]});
    for (name, contents) in [
        ("ann.ipynb", notebook.to_string()),
        ("bob/work/players/deep.py", format!("import helper\n{}", walker(5))),
        ("idle.py", walker(1)),
        ("raises.py", turn("raise ValueError('lost')")),
        ("dies.py", turn("os._exit(3)")),
        ("cheats.py", turn("return 'teleport'")),
        ("syntax.py", "def turn(:".into()),
        ("imports.py", "import not_installed\ndef turn(*_): pass".into()),
        ("markup.py", "raise ValueError('<b>bold</b>')\ndef turn(*_): pass".into()),
        ("word.py", "PK\0\0".into()),
        ("bob/work/players/helper.py", "def distance(): pass".into()),
        ("notes.txt", "no player".into()),
        ("s00/__init__.py", "raise ValueError".into()),
        ("s00/.ipynb_checkpoints/player.py", walker(2)),
        ("s01/env/pyvenv.cfg", String::new()),
        ("s01/env/tool.py", "raise ValueError".into()),
    ] {
        save(&workdir, &format!("class/{name}"), contents);
    }
    workdir
}

#[test]
fn a_class_of_thirty_is_rated_despite_its_broken_entries() {
    let workdir = class();
    let files = "--csv games.csv --ranking-csv ranking.csv --html page.html";
    let report =
        workdir.json(&format!("pyrat tournament class --games 2 --threads 2 {SMALL} {files}"));
    let names = texts(&report["bots"], "name");
    let first = [
        "ann.ipynb",
        "bob/deep.py",
        "cheats.py",
        "dies.py",
        "idle.py",
        "raises.py",
        "s00/player.py",
    ];
    assert_eq!((&names[..7], names.len()), (&first[..], 26));
    assert_eq!((&report["games"], texts(&report["comparisons"], "a").len()), (&650.into(), 325));

    let absent = ["imports", "markup", "syntax", "word"].map(|name| format!("class/{name}.py"));
    assert_eq!(texts(&report["not_loaded"], "file"), absent);
    let causes = ["not_installed", "bold", "SyntaxError", "not a text file"];
    for (reason, cause) in texts(&report["not_loaded"], "reason").into_iter().zip(causes) {
        assert!(reason.contains(cause), "{reason}");
    }

    let bots = report["bots"].as_array().unwrap();
    let total = |value: &Value, keys: [&str; 3]| {
        keys.map(|key| value[key].as_u64().unwrap()).iter().sum::<u64>()
    };
    let elo = |bot: &Value| bot["elo"].as_f64().unwrap();
    for (bot, name) in bots.iter().zip(&names) {
        assert_eq!(total(bot, ["wins", "draws", "losses"]), 50);
        let is_faulty = ["cheats.py", "dies.py", "raises.py"].contains(name);
        assert_eq!(total(&bot["faults"], ["timeout", "crash", "illegal"]) > 0, is_faulty, "{bot}");
        assert!(!is_faulty || elo(bot) < elo(&bots[25]));
    }
    assert_near(bots.iter().map(elo).sum(), 0.0, 1e-3);
    assert_eq!(bots[3]["first_faults"][0]["rival"], "ann.ipynb");

    assert_eq!(workdir.read("games.csv").lines().count(), 1 + 2 * 650);
    assert_eq!(workdir.read("ranking.csv").lines().count(), 1 + 30);
    let page = workdir.read("page.html");
    assert_eq!(page.matches(r#"<td class="shade-"#).count(), 650);
    assert!(page.contains("&lt;b&gt;bold") && !page.contains("<b>bold"));
}

#[test]
fn the_ranking_and_the_cross_table_agree_with_the_json() {
    let workdir = WorkDir::new();
    let command = "pyrat tournament random greedy greedy-each-turn --games 40 --seed 1";
    let report = workdir.json(command);
    let text = workdir.text(&format!("{command} --ranking-csv r.csv"));
    assert_eq!(report, workdir.json(&format!("{command} --threads 5")));
    let rows: Vec<Vec<_>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    let last: Vec<_> = rows.iter().filter(|row| row.starts_with(&["3", "random"])).collect();
    let elo = &report["bots"][0]["elo"];
    assert_eq!(last[0][2], format!("{:+.0}", elo.as_f64().unwrap()));
    assert_eq!(last[1][2..], ["0-", "0-"]);
    assert!(text.contains("corrected for 3 pairs"));
    assert!(workdir.read("r.csv").contains("\n3,random,-"));
}

#[test]
fn a_gauntlet_needs_its_first_bot_and_meets_it_once() {
    let workdir = WorkDir::new().with("bad.py", "def turn(:");
    for name in ["old/v1.py", "old/v2.py", "new/v2.py"] {
        save(&workdir, name, walker(3));
    }
    let command = format!("pyrat tournament old/v2.py old new bad.py --gauntlet --games 4 {SMALL}");
    let report = workdir.json(&command);
    assert_eq!(texts(&report["bots"], "name"), ["old/v2.py", "v1.py", "new/v2.py"]);
    assert_eq!(texts(&report["comparisons"], "a"), ["old/v2.py"; 2]);
    assert!(workdir.text(&command).contains("bad.py did not load"));

    workdir.refuses("pyrat tournament bad.py old --gauntlet", "cannot load bad.py");
    workdir.refuses("pyrat tournament old greedy --gauntlet", "old is a folder");
    workdir.refuses("pyrat tournament bad.py greedy", "SyntaxError");
    workdir.refuses("pyrat tournament old typo.py", "typo.py");
    workdir.refuses("pyrat tournament old --python no-such-python", "cannot start no-such-python");
}

#[test]
fn eval_ranks_a_folder_of_policies() {
    let workdir = WorkDir::new();
    save(&workdir, "bots/torn.policy", "arena-tetris-policy");
    workdir.text("tetris solve --size 4 --model simplified --out bots/0.policy");
    for copy in 1..8 {
        fs::copy(workdir.path("bots/0.policy"), workdir.path(&format!("bots/{copy}.policy")))
            .unwrap();
    }
    let text = workdir.text("tetris eval random bots --size 4 --games 50 --seed 1");
    assert!(text.contains("\n1  0.policy") && text.contains("\n9  random"), "{text}");
    assert!(text.contains("bots/torn.policy did not load") && text.lines().count() < 25, "{text}");
}

#[test]
fn a_sequential_duel_stops_early_and_shows_no_p_value() {
    let workdir = WorkDir::new();
    let command = "pyrat duel greedy random --sprt --seed 1";
    let report = workdir.json(&format!("{command} --threads 1"));
    assert_eq!(report, workdir.json(&format!("{command} --threads 6")));
    assert_eq!(report["sprt"]["accepted"], "h1");
    assert!(report["games"].as_u64().unwrap() < 200);
    let text = workdir.text(command);
    assert!(text.contains("greedy is better than random.") && !text.contains("p <"), "{text}");
    assert!(workdir.text(&format!("{command} --games 10")).contains("undecided after 10 games"));
    let command = "pyrat duel random greedy --sprt --elo0 -50 --elo1 0 --seed 1";
    assert_eq!(workdir.json(command)["comparisons"][0]["better"], "greedy");

    workdir.refuses("pyrat duel greedy random --elo1 5", "--sprt");
    workdir.refuses("pyrat duel greedy random --sprt --elo0 30", "--elo0 below --elo1");
}

#[test]
fn too_many_bots_are_refused() {
    WorkDir::new().refuses(&format!("pyrat eval{}", " random".repeat(3000)), "at most 1000 bots");
}

#[test]
fn a_teams_folder_with_no_python_file_is_named() {
    let stuck = "def turn(*_):\n    return 'U'\n";
    let workdir = WorkDir::new()
        .with("in/ann/a.py", stuck)
        .with("in/bob/essay.pdf", "?")
        .with("in/cy/c.py", stuck);
    let output = workdir.run("pyrat tournament in/cy/c.py in/ --games 2 --max-turns 1");
    let warnings = String::from_utf8_lossy(&output.stderr);
    assert!(warnings.contains("with no player in them: in/bob\n"), "{warnings}");
}
