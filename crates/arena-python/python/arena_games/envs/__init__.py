"""The games as environments for reinforcement learning.

    env = gymnasium.make("arena_games:Tetris-v0", size=5)
    envs = gymnasium.make_vec("arena_games:Tetris-v0", num_envs=256, size=5)
    env = arena.envs.pyrat_parallel()

The other names are Pacman-v0, PyRat-v0 and Synchro-v0. Keyword arguments are the game's options,
and `opponent`, which is any bot. Each `info` has an `action_mask`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium

from .._bots import Bot, as_list
from .._checks import whole
from .._progress import Listener
from ._single import Env
from ._vector import VectorEnv

if TYPE_CHECKING:
    from ._parallel import ParallelEnv

__all__ = ["Env", "VectorEnv", "optimum", "pacman_parallel", "pyrat_parallel"]

for _name in ("Tetris", "Pacman", "PyRat", "Synchro"):
    gymnasium.register(
        f"{_name}-v0",
        entry_point="arena_games.envs:Env",
        vector_entry_point="arena_games.envs:VectorEnv",
        kwargs={"game": _name.lower()},
    )


def pyrat_parallel(players: int = 2, *, opponent: Bot = None, **options: Any) -> ParallelEnv:
    """PettingZoo's PyRat, for `player_0`, `player_1` and so on. Each `opponent` gets a further seat."""
    from ._parallel import ParallelEnv

    learners = [None] * whole("players", players, 1, 64)
    return ParallelEnv("pyrat", learners + as_list(opponent), **options)


def pacman_parallel(*, opponent: Bot = None, **options: Any) -> ParallelEnv:
    """PettingZoo's Pacman, for `pacman` and `ghost_0` to `ghost_3`.

    An `opponent` plays Pacman, so that only the ghosts learn. With `ghosts`, it is the other way.
    """
    from ._parallel import ParallelEnv

    return ParallelEnv("pacman", [opponent, options.pop("ghosts", None)], **options)


def optimum(env: Any) -> float:
    """The expected return of perfect play in a Tetris environment of up to `size=6`."""
    with Listener() as listener:
        return float(env.unwrapped._batch.native.optimum(listener))
