"""A Tetris bot that keeps its stack low, level and free of holes.

Score it with `arena tetris eval FILE.py random`. The file is run afresh for each game.
"""

from typing import Any

Json = dict[str, Any]


def choose(board: Json, view: Json) -> Json:
    """Picks the move for one piece.

    board["width"], board["height"]  the columns, and the rows that the stack may fill
    board["pieces"][id][rotation]    a shape, as rows of 0 and 1 from the bottom up
    view["rows"][y][x]               1 for a filled cell, from the floor to the top of the stack
    view["heights"], view["piece"]   each column's height, and the id of the piece to place
    view["moves"]                    the legal moves, each with what it leads to
    """
    moves: list[Json] = view["moves"]
    return max(moves, key=worth)


def worth(move: Json) -> float:
    """How good the stack looks after a move. Try other weights, or other features."""
    if move["loses"]:
        return float("-inf")
    heights = move["heights"]
    bumps = sum(abs(left - right) for left, right in zip(heights, heights[1:]))
    return float(2 * move["lines"] - sum(heights) - 4 * move["holes"] - 0.5 * bumps)
