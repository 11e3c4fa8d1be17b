//! Our Python, embedded: the adapter and the `pyrat` package.

use bot_host::PythonModules;

macro_rules! embed {
    ($($file:literal,)*) => { &[$(($file, include_str!(concat!("../python/", $file)))),*] };
}

pub(crate) const MODULES: PythonModules = embed![
    "arena_adapter.py",
    "pyrat/__init__.py",
    "pyrat/drivers.py",
    "pyrat/enums.py",
    "pyrat/errors.py",
    "pyrat/game_state.py",
    "pyrat/graph.py",
    "pyrat/maze.py",
    "pyrat/older.py",
    "pyrat/player.py",
    "pyrat/stand_ins.py",
    "pyrat/table.py",
];

pub(crate) const STARTER: &str = include_str!("../python/starter.py");
