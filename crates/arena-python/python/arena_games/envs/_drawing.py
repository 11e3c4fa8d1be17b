"""A plain picture of a position, for `render_mode="rgb_array"`."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

# The pixels along one side of a cell.
CELL = 16
COLOURS = {
    "floor": (244, 242, 236),
    "wall": (52, 56, 74),
    "mud": (176, 132, 84),
    "line": (214, 69, 65),
    "blue": (47, 111, 222),
    "orange": (236, 131, 38),
    "green": (46, 160, 92),
    "pink": (226, 104, 172),
    "cyan": (40, 178, 200),
    "red": (214, 69, 65),
    "purple": (138, 92, 208),
    "yellow": (232, 190, 40),
    "grey": (150, 152, 160),
}
Y, X = np.mgrid[-1 : 1 : CELL * 1j, -1 : 1 : CELL * 1j]
DISC = X**2 + Y**2 < 0.75
SMALL_SQUARE = np.maximum(abs(X), abs(Y)) < 0.45
SHAPES = {
    "block": np.maximum(abs(X), abs(Y)) < 0.95,
    "exit": ~DISC,
    "monster": abs(X) + abs(Y) < 0.9,
    "spikes": (2 * abs(X) < Y + 0.7) & (Y < 0.7),
    "trap": DISC & ~SMALL_SQUARE,
}
SIDES = {"n": Y < -0.8, "e": X > 0.8, "s": Y > 0.8, "w": X < -0.8}


def draw(replay: dict[str, Any]) -> NDArray[np.uint8]:
    """The first frame of a replay."""
    stage = replay["header"]["stage"]
    frame = replay["frames"][0]
    size = (stage["height"] * CELL, stage["width"] * CELL, 3)
    image = np.full(size, COLOURS["floor"], np.uint8)

    def paint(place: list[float], pixels: Any, colour: str) -> None:
        left, top = (round(coordinate * CELL) for coordinate in place)
        image[top : top + CELL, left : left + CELL][pixels] = COLOURS[colour]

    for place in stage["solid"] + stage["void"]:
        paint(place, ..., "wall")
    for place, side, barrier in stage["borders"]:
        paint(place, SIDES[side], barrier if isinstance(barrier, str) else "mud")
    for place, shape, colour in frame.get("added", []):
        paint(place, SHAPES.get(shape, SMALL_SQUARE), colour)
    for actor, spot in zip(stage["actors"], frame.get("spots", [])):
        if spot:
            paint(spot, DISC, actor["colour"])
    return image
