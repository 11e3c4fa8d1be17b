"""Both sides of Pacman. A file needs only the function of the side that it plays.

    arena pacman eval FILE.py random
    arena pacman eval evaluator --ghosts FILE.py --ghosts random

The file is run afresh for each game. A cell is (row, column), from the top left.

    board["exits"][cell]  where each open direction leads, as in {"west": (3, 4), ...}
    view["pacman"]        Pacman's cell
    view["ghosts"]        the ghosts' cells; only the ghosts get them in order of their numbers
    view["flags"]         the flags that are left
    view["moves"]         Pacman's legal directions, or a list of them for each ghost
"""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]


def pacman(board: Json, view: Json) -> str:
    """Heads for the nearest flag, and keeps off the cells where a ghost could be next."""
    exits = board["exits"]
    risky = {cell for ghost in view["ghosts"] for cell in (ghost, *exits[ghost].values())}

    def cost(direction: str) -> tuple[bool, int]:
        cell = exits[view["pacman"]][direction]
        return cell in risky, min((distance(cell, flag) for flag in view["flags"]), default=0)

    moves: list[str] = view["moves"]
    return min(moves, key=cost, default="west")


def ghosts(board: Json, view: Json) -> list[str | None]:
    """Sends each ghost towards Pacman. Two that aim at one cell would both be stopped."""
    claimed: set[Cell] = set()
    directions: list[str | None] = []
    for ghost, moves in zip(view["ghosts"], view["moves"]):
        exits = board["exits"][ghost]
        costs = [
            (exits[way] in claimed, distance(exits[way], view["pacman"]), way) for way in moves
        ]
        # Only a ghost that cannot move may stay.
        direction = min(costs)[-1] if costs else None
        claimed.add(exits.get(direction, ghost))
        directions.append(direction)
    return directions


def distance(a: Cell, b: Cell) -> int:
    """The square of the straight line. A search of board["exits"] would also see the walls."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2
