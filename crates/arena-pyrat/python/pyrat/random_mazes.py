"""Random mazes. arena generates them, and a seed gives the same one as in the original."""

from __future__ import annotations

import random
import sys

from .engine import ENGINE
from .enums import RandomMazeAlgorithm
from .game_checks import check_values, require
from .maze import Maze


class RandomMaze(Maze):
    """A full grid with random walls and mud."""

    _holes = RandomMazeAlgorithm.UNIFORM_HOLES
    _cell_percentage = 100.0

    def __init__(
        self,
        wall_percentage: float,
        mud_percentage: float,
        mud_range: tuple[int, int] | None = None,
        random_seed: int | None = None,
        width: int | None = None,
        height: int | None = None,
    ) -> None:
        shares = {
            "cell_percentage": self._cell_percentage,
            "wall_percentage": wall_percentage,
            "mud_percentage": mud_percentage,
        }
        check_values(**shares, mud_range=mud_range, random_seed=random_seed)
        check_values(maze_width=width, maze_height=height)
        require(None not in (width, height), "a random maze needs a width and a height")
        require(mud_range or not mud_percentage, "a maze with mud needs a mud_range")
        super().__init__(width, height)
        listing = ENGINE.ask(
            "maze",
            holes=self._holes.value,
            width=width,
            height=height,
            mud_range=mud_range or (2, 2),
            # A generator of its own leaves the script's random numbers as they were.
            seed=random.Random().randrange(sys.maxsize) if random_seed is None else random_seed,
            **shares,
        )
        self._adjacency = {cell: dict(exits) for cell, exits in listing["cells"]}


class HoledMaze(RandomMaze):
    """A random maze that keeps only a share of the grid's cells."""

    def __init__(
        self,
        cell_percentage: float,
        wall_percentage: float,
        mud_percentage: float,
        mud_range: tuple[int, int] | None = None,
        random_seed: int | None = None,
        width: int | None = None,
        height: int | None = None,
    ) -> None:
        self._cell_percentage = cell_percentage
        super().__init__(wall_percentage, mud_percentage, mud_range, random_seed, width, height)


class BigHolesRandomMaze(HoledMaze):
    """Its holes clump together."""

    _holes = RandomMazeAlgorithm.BIG_HOLES


class UniformHolesRandomMaze(HoledMaze):
    """Its holes are anywhere."""

    _holes = RandomMazeAlgorithm.UNIFORM_HOLES


class HolesOnSideRandomMaze(HoledMaze):
    """It grows from the centre, which leaves its holes around it."""

    _holes = RandomMazeAlgorithm.HOLES_ON_SIDE


KINDS = {kind._holes: kind for kind in HoledMaze.__subclasses__()}
