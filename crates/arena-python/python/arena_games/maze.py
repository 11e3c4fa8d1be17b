"""Shortest routes on arrays. A cell is `(row, column)`."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from _arena_games import native
from numpy.typing import ArrayLike, NDArray

from ._checks import floats, integers
from ._progress import Listener

__all__ = ["Grid", "Maze", "Route"]


class Route(NamedTuple):
    """A shortest route."""

    # A row for each cell, both ends included.
    cells: NDArray[np.int64]
    length: float


class _Map:
    shape: tuple[int, ...]
    _map: native.Grid | native.Maze

    def route(self, start: ArrayLike, goal: ArrayLike) -> Route | None:
        """A shortest route, or `None` if there is none."""
        found = self._map.route(*self._numbers("start", [start]), *self._numbers("goal", [goal]))
        if found is None:
            return None
        cells, length = found
        return Route(np.column_stack(np.unravel_index(cells, self.shape)), length)

    def _numbers(self, name: str, cells: object) -> list[int]:
        array = integers(name, np.asarray(cells), 2)
        if array.shape[1] != 2:
            raise ValueError(f"a cell of {name} must be a row and a column")
        is_outside = ((array < 0) | (array >= self.shape)).any(axis=1)
        if is_outside.any():
            cell = tuple(array[is_outside][0].tolist())
            raise ValueError(f"{name} has the cell {cell}, outside an array of shape {self.shape}")
        return list((array[:, 0] * self.shape[1] + array[:, 1]).tolist())


class Grid(_Map):
    """Cells that are open, where the array is not 0, or blocked.

    Keep it for further routes: it prepares an index once they would repay that. A cell has 4
    or 8 `neighbours`. A diagonal step costs the square root of 2, and never cuts a corner.
    """

    def __init__(self, is_open: ArrayLike, *, neighbours: int = 4) -> None:
        if neighbours not in (4, 8):
            raise ValueError(f"neighbours must be 4 or 8, not {neighbours!r}")
        array = floats("is_open", is_open, 2)
        if np.isnan(array).any():
            raise ValueError("is_open has an entry that is not a number")
        self.shape = array.shape
        self._map = native.Grid(array != 0, neighbours == 8)


class Maze(_Map):
    """Cells that each cost something to enter. A cost of 0 or of infinity is a wall."""

    _map: native.Maze

    def __init__(self, costs: ArrayLike) -> None:
        array = floats("costs", costs, 2)
        self.shape = array.shape
        self._map = native.Maze(array)

    def distances_to(self, *goals: ArrayLike) -> NDArray[np.float64]:
        """From each cell to the nearest goal, with infinity where there is no route."""
        return self._map.distances_to(self._numbers("goals", goals)).reshape(self.shape)

    def distance_matrix(self, cells: ArrayLike) -> NDArray[np.float64]:
        """From each of these cells to each, as `tsp.solve(matrix=...)` takes it."""
        with Listener() as listener:
            return self._map.distance_matrix(self._numbers("cells", cells), listener)
