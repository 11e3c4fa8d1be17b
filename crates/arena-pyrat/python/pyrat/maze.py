"""A graph whose vertices are the cells of a grid, numbered row by row from the top left."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from .enums import Action
from .errors import BadArgument
from .graph import Adjacency, Graph
from .older import OldProperty

ACTIONS = {
    (0, 0): Action.NOTHING,
    (-1, 0): Action.NORTH,
    (1, 0): Action.SOUTH,
    (0, 1): Action.EAST,
    (0, -1): Action.WEST,
}


class Maze(Graph):
    """Passages go both ways, and a cell that is no vertex is a hole."""

    width = OldProperty("get_width")
    height = OldProperty("get_height")

    def __init__(self, width: int | None = None, height: int | None = None) -> None:
        super().__init__()
        self._width, self._height = width or 0, height or 0

    def get_width(self) -> int:
        return self._width

    def get_height(self) -> int:
        return self._height

    def i_to_rc(self, index: int) -> tuple[int, int]:
        return divmod(index, self._width)

    def rc_to_i(self, row: int, col: int) -> int:
        return row * self._width + col

    def i_exists(self, index: int) -> bool:
        return index in self._adjacency

    def rc_exists(self, row: int, col: int) -> bool:
        return 0 <= col < self._width and self.rc_to_i(row, col) in self._adjacency

    def coords_difference(self, vertex_1: int, vertex_2: int) -> tuple[int, int]:
        if vertex_1 not in self._adjacency or vertex_2 not in self._adjacency:
            raise BadArgument(f"{vertex_1!r} and {vertex_2!r} are not both cells of the maze")
        width = self._width
        return vertex_2 // width - vertex_1 // width, vertex_2 % width - vertex_1 % width

    def locations_to_action(self, source: int, target: int) -> Action | None:
        """The step from one cell to the other, wall or no wall; `None` if they do not touch."""
        return ACTIONS.get(self.coords_difference(source, target))

    def locations_to_actions(self, locations: Sequence[int]) -> list[Action]:
        cells, actions = list(locations), []
        for source, target in zip(cells, cells[1:]):
            action = self.locations_to_action(source, target)
            if action is None:
                raise BadArgument(f"cells {source} and {target} are not side by side")
            actions.append(action)
        return actions

    def add_edge(
        self, vertex_1: int, vertex_2: int, weight: Any = 1, symmetric: bool = True
    ) -> None:
        if self.locations_to_action(vertex_1, vertex_2) in (None, Action.NOTHING):
            raise BadArgument(f"cells {vertex_1} and {vertex_2} are not side by side")
        super().add_edge(vertex_1, vertex_2, weight, True)

    def _matrix_order(self) -> list[int]:
        return list(range(self._width * self._height))


class MazeFromDict(Maze):
    """From `{cell: {neighbour: weight}}`. The widest step along a passage is the width."""

    def __init__(self, description: Adjacency) -> None:
        edges = [(one, other) for one, others in description.items() for other in others]
        if not edges:
            raise BadArgument("a maze needs at least one passage")
        width = max(1, *(abs(one - other) for one, other in edges))
        super().__init__(width, max(description) // width + 1)
        for cell in description:
            self.add_vertex(cell)
        for one, other in edges:
            weight = description[one][other]
            if weight <= 0 or description.get(other, {}).get(one) != weight:
                raise BadArgument(f"cells {one} and {other} need one positive weight both ways")
            if not self.has_edge(one, other):
                self.add_edge(one, other, weight)


class MazeFromMatrix(MazeFromDict):
    """From a square matrix of weights, in which 0 is no passage."""

    def __init__(self, description: Any) -> None:
        rows = description.tolist() if hasattr(description, "tolist") else description
        edges = ({cell: weight for cell, weight in enumerate(row) if weight} for row in rows)
        super().__init__({cell: others for cell, others in enumerate(edges) if others})


def maze_of(board: dict[str, Any]) -> Maze:
    """The maze of a board that arena sent, in the same order."""
    maze, passages = Maze(board["width"], board["height"]), board["passages"]
    maze._adjacency = {cell: dict(passages[cell]) for cell in board["cells"]}
    return maze
