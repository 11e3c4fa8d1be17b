"""arena's stand-in for the `pyrat` package: the names of versions 4 to 6.7, all at once."""

from __future__ import annotations

import importlib
import sys
import typing
from typing import Any

from . import stand_ins
from .enums import Action, GameMode, PlayerSkin, RandomMazeAlgorithm, RenderMode, StartingLocation
from .errors import PyRatException, PyRatPlayerException
from .game_state import GameState
from .graph import Graph
from .maze import Maze, MazeFromDict, MazeFromMatrix
from .player import FixedPlayer, Player

numpy = stand_ins.LazyModule("numpy")
stand_ins.install()

# Few players need these, and their libraries slow every fork. So each is imported on demand.
_HOMES = {
    "Game": ".game",
    "PyRat": ".game_2023",
    "RandomMaze": ".random_mazes",
    "BigHolesRandomMaze": ".random_mazes",
    "UniformHolesRandomMaze": ".random_mazes",
    "HolesOnSideRandomMaze": ".random_mazes",
    "RenderingEngine": ".rendering",
    "ShellRenderingEngine": ".rendering",
    "PygameRenderingEngine": ".rendering",
}

__all__ = [
    "Action",
    "FixedPlayer",
    "GameMode",
    "GameState",
    "Graph",
    "Maze",
    "MazeFromDict",
    "MazeFromMatrix",
    "Player",
    "PlayerSkin",
    "PyRatException",
    "PyRatPlayerException",
    "RandomMazeAlgorithm",
    "RenderMode",
    "StartingLocation",
]
__all__ += list(_HOMES)
# A file of 2023 counts on `from pyrat import *` for these.
__all__ += ["numpy", "threading"]
__all__ += list(typing.__all__)
globals().update({name: getattr(typing, name) for name in typing.__all__})
# It may count on these too. But a later file may have its own `time`, which must stay.
_STANDARD = "argparse ast datetime glob multiprocessing os queue re shutil sys time traceback"
_LIBRARIES = {name: stand_ins.LazyModule(name) for name in _STANDARD.split()}
_LIBRARIES["nprandom"] = stand_ins.LazyModule("numpy.random")
# So `__getattr__` makes the list anew for each importer.
_NAMES: list[str] = globals().pop("__all__")


def __getattr__(name: str) -> Any:
    if name == "__all__":
        importer = sys._getframe(1).f_globals
        return _NAMES + [library for library in _LIBRARIES if library not in importer]
    if name in _LIBRARIES:
        return sys.modules.get(_LIBRARIES[name].__name__, _LIBRARIES[name])
    if name in _HOMES:
        return getattr(importlib.import_module(_HOMES[name], __name__), name)
    if name == "threading":
        return importlib.import_module(name)
    raise AttributeError(f"module 'pyrat' has no attribute {name!r}")
