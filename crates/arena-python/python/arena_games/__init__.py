"""A workbench for game AI: write a bot, watch it play, and learn whether it is really better.

    import arena_games as arena

    print(arena.duel("pyrat", "density", "greedy", games=200, seed=1))

`play`, `evaluate`, `duel` and `tournament` run contests, `tune` searches for a bot's best parameters,
and `grade` marks a class. `State` is a position to search from.
`envs` has the environments for reinforcement learning, and `tsp`, `maze` and `mdp` the algorithms.
"""

from __future__ import annotations

import importlib.util
from typing import TYPE_CHECKING

from . import maze, mdp, tsp
from ._contests import duel, evaluate, grade, play, tournament, tune
from ._results import Replay, Report, Tuned
from ._state import State

__all__ = [
    "Replay",
    "Report",
    "State",
    "Tuned",
    "duel",
    "evaluate",
    "grade",
    "maze",
    "mdp",
    "play",
    "tournament",
    "tsp",
    "tune",
]

# `gymnasium.make("arena_games:Tetris-v0")` imports this package, and then expects to know the name.
if TYPE_CHECKING or importlib.util.find_spec("gymnasium"):
    from . import envs as envs
else:

    def __getattr__(name: str) -> object:
        if name == "envs":
            raise ImportError("arena_games.envs needs: pip install gymnasium pettingzoo")
        raise AttributeError(f"module 'arena_games' has no attribute {name!r}")
