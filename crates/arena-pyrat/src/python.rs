//! Our Python, embedded: the adapter and the `pyrat` package.

use bot_host::PythonModules;

macro_rules! embed {
    ($($file:literal,)*) => { &[$(($file, include_str!(concat!("../python/", $file)))),*] };
}

pub(crate) const MODULES: PythonModules = embed![
    "arena_adapter.py",
    "arena_script.py",
    "pyrat/__init__.py",
    "pyrat/drivers.py",
    "pyrat/engine.py",
    "pyrat/enums.py",
    "pyrat/errors.py",
    "pyrat/flags_2023.py",
    "pyrat/game.py",
    "pyrat/game_2023.py",
    "pyrat/game_checks.py",
    "pyrat/game_play.py",
    "pyrat/game_save.py",
    "pyrat/game_seats.py",
    "pyrat/game_state.py",
    "pyrat/graph.py",
    "pyrat/maze.py",
    "pyrat/older.py",
    "pyrat/player.py",
    "pyrat/random_mazes.py",
    "pyrat/rendering.py",
    "pyrat/stand_ins.py",
    "pyrat/table.py",
];

pub(crate) const STARTER: &str = include_str!("../python/starter.py");
