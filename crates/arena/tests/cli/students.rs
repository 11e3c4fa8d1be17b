//! A student's daily loop: parameters, the debugger, an advisor, and the habits of real files.

use std::fs::File;

use serde_json::json;

use crate::support::{WorkDir, mean};

const LEGACY: &str = "pyrat classic -x 5 -y 5 -p 1 -mt 1 --nodrawing --synchronous --rat";

#[track_caller]
fn printed(workdir: &WorkDir, arguments: &str) -> String {
    let output = workdir.run(&format!("{arguments} --turn-ms 0 --prep-ms 0 --show-output"));
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{arguments}: {errors}");
    errors
}

#[test]
fn settings_take_the_types_of_their_defaults() {
    let source = "
from pyrat import Action, Player
class Base(Player):
    def __init__(self, depth=1, bias=0.5, bold=False, word='a', way=Action.EAST, limit=None):
        super().__init__()
        print(type(self).__name__, depth, bias, bold, repr(word), way.value, limit)
    def turn(self, maze, game_state): return Action.NOTHING
class Last(Base):
    def __init__(self, *args, **kwargs): super().__init__(*args, **kwargs)";
    let workdir = WorkDir::new().with("a.py", source);
    for (settings, expected) in [
        ("depth=3,bias=2,bold=yes,word=7,way=north,limit=9", "Last 3 2.0 True '7' north 9"),
        ("class=Base,bold=False", "Base 1 0.5 False 'a' east None"),
    ] {
        let text = printed(&workdir, &format!("pyrat play a.py:{settings} --max-turns 1"));
        assert!(text.contains(expected), "{text}");
    }
    workdir.refuses("pyrat play a.py:depth=2.5", "depth must be a whole number");
    workdir.refuses("pyrat play a.py:deep=2", "no parameter deep; it has depth, bias");
    workdir.refuses("pyrat play a.py:class=First", "no class First; it defines Base, Last");
}

#[test]
fn a_function_of_any_game_takes_settings() {
    let source = "
def choose(board, view, gain=1.0): print('gain', gain); return -1
def pacman(board, view, *, gain=1.0): print('gain', gain); return view['moves'][0]
def turn(*_, gain=1.0): print('gain', gain); return 15";
    let synchro = format!("{source}\nimport synchrod\nsynchrod.play_game(turn)");
    let workdir = WorkDir::new().with("a.py", source).with("b.py", synchro);
    for command in
        ["tetris play a", "pacman play a", "pyrat play --max-turns 1 a", "synchro play b"]
    {
        assert!(
            printed(&workdir, &format!("{command}.py:gain=3")).contains("gain 3.0"),
            "{command}"
        );
    }
    let report = workdir.json("tetris eval a.py:gain=2 a.py --games 1");
    assert_eq!(report["bots"][0]["name"], "a.py:gain=2");
}

#[test]
fn a_breakpoint_reads_our_input_and_has_no_clock() {
    let source =
        "import time\ndef choose(board, view):\n time.sleep(0.1); breakpoint()\n return -1";
    let workdir = WorkDir::new().with("a.py", source).with("keys", "p board['width'] * 111\nc\n");
    let mut command = workdir.command("tetris play a.py --size 5 --seed 1 --turn-ms 1 --debug");
    let output = command.stdin(File::open(workdir.path("keys")).unwrap()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("(Pdb) 555") && !text.contains("timeout"), "{text}");
}

#[test]
fn an_advisor_marks_differences_and_changes_no_game() {
    let workdir = WorkDir::new();
    for (game, advisor) in [
        ("pyrat play random greedy --max-turns 40", "two-opt"),
        ("tetris play random", "dt10"),
        ("pacman play random", "evaluator"),
        ("synchro play random --max-turns 30", "greedy"),
    ] {
        let text = workdir.text(&format!("{game} --advisor {advisor} --replay game.replay"));
        assert!(
            text.contains(&format!("{advisor} would have chosen otherwise than random")),
            "{text}"
        );
        assert!(workdir.read("game.replay").contains(r#""advice":[{"seat":0"#));
        workdir.text("view game.replay");
        assert_eq!(workdir.json(&format!("{game} --advisor {advisor}")), workdir.json(game));
        assert!(
            workdir.text(&format!("{game} --advisor random")).contains("would not have chosen")
        );
    }
}

#[test]
fn a_player_finds_its_file_from_either_folder() {
    let player = |path: &str| format!("print(open({path}).read())\ndef turn(*_): return 'U'");
    let workdir = WorkDir::new()
        .with("AIs/weights.txt", "the weights")
        .with("AIs/launch.py", player("'AIs/weights.txt'"))
        .with("AIs/joined.py", player("__import__('os').path.join('AIs', 'weights.txt')"))
        .with("AIs/own.py", player("'weights.txt'"))
        .with("AIs/computed.py", player("'%s.txt' % 'weights'"));
    for name in ["launch", "joined", "own", "computed"] {
        assert!(workdir.text(&format!("{LEGACY} AIs/{name}.py")).contains("the weights"), "{name}");
    }
    assert!(printed(&workdir, "pyrat play AIs/launch.py --max-turns 1").contains("the weights"));
    workdir.refuses("pyrat classic --rat random --save_match", "--save");
    workdir.refuses("pyrat classic --load_match=saved", "arena view");
}

#[test]
fn workers_that_are_new_interpreters_find_pyrat_and_the_player() {
    let source = "
import multiprocessing, sys
from pyrat import Action, Player
def work(): return Action.NORTH
def show(method):
    with multiprocessing.get_context(method).Pool(1) as pool: print(method, pool.apply(work).value)
class Spawner(Player):
    def preprocessing(self, maze, game_state): show('spawn')
    def turn(self, maze, game_state): return Action.NOTHING
if __name__ == '__main__': show(sys.argv[1])";
    let workdir = WorkDir::new().with("a.py", source);
    assert_eq!(workdir.text("pyrat classic a.py spawn"), "spawn north\n");
    #[cfg(unix)]
    assert_eq!(workdir.text("pyrat classic a.py forkserver"), "forkserver north\n");
    let text = printed(&workdir, "pyrat eval a.py --games 2 --threads 1 --max-turns 1");
    assert_eq!(text.matches("spawn north").count(), 2, "{text}");
}

#[test]
fn a_script_of_2023_has_its_flags_its_modes_and_its_names() {
    let source = "
from time import time
from pyrat import *
def turn(maze, width, height, *_): print(width, height, flush=True); return 'east'
print(callable(time), os.path.basename('a/b'), datetime.date(2023, 1, 1).year, ast.literal_eval('1'))
player = {'name': 'a', 'turn_function': turn, 'location': 0}
PyRat([player], maze_height=2, fixed_cheese='[1]', game_mode=sys.argv[1], mud_percentage=0).start()";
    let workdir = WorkDir::new().with("a.py", source);
    let flags = "--maze_width 7 --maze_height 9 --cell_percentage 100 --wall_percentage=0";
    for mode in ["standard", "synchronous", "sequential"] {
        assert_eq!(
            workdir.text(&format!("pyrat classic a.py {mode} {flags}")),
            "True b 2023 1\n7 2\n"
        );
    }
}

#[test]
fn a_script_keeps_its_plotting_backend_and_needs_no_typing_extensions() {
    let source =
        "from typing_extensions import Self\nimport os\nprint(os.environ.get('MPLBACKEND'))";
    let workdir = WorkDir::new().with("a.py", source);
    let output = workdir.command("pyrat classic a.py").env("MPLBACKEND", "TkAgg").output().unwrap();
    assert_eq!(output.stdout, b"TkAgg\n");
    let output = workdir.command("pyrat classic a.py").env_remove("MPLBACKEND").output().unwrap();
    assert_eq!(output.stdout, b"None\n");
}

fn notebook(cells: &[&str]) -> String {
    let cell = |source| json!({ "cell_type": "code", "source": source });
    json!({ "cells": cells.iter().map(cell).collect::<Vec<_>>() }).to_string()
}

#[test]
fn a_notebook_loads_whatever_it_asks_of_jupyter() {
    let cells = [
        "%%time\ndef turn(*_):\n    return MOVE",
        "files = !ls\nlen?\n?len\npip install numpy\nfor _ in files:\n    !echo it's \\\n  done",
        "%%bash\necho hello world",
        "%%writefile other.py\ndef turn(*_):\n    return 'not a move'",
        "from __future__ import annotations\n%run helper.py\n%time MOVE = 'DU'[LEFT]",
        "%pwd\ntext = \"\"\"\n!kept\n\"\"\"\nrest = (7\n% 4)\ndisplay(text.strip(), rest)",
    ];
    let workdir = WorkDir::new().with("a.ipynb", notebook(&cells)).with("helper.py", "LEFT = 1");
    assert!(printed(&workdir, "pyrat play a.ipynb --max-turns 1").contains("!kept"));
    let report = workdir.json("pyrat play a.ipynb --max-turns 1 --turn-ms 0");
    assert_eq!(report["bots"][0]["faults"], json!({ "timeout": 0, "crash": 0, "illegal": 0 }));
    assert_eq!(mean(&report, 0, "turns"), 1.0);
    workdir
        .with("b.ipynb", notebook(&["x = 1", "y = = 2"]))
        .refuses("pyrat play b.ipynb", "y = = 2");
}
