"""Runs one side of Pacman: a function `pacman(board, view)` or `ghosts(board, view)`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import arena_scan
from arena_files import NoPlayer, PlayerFile
from arena_parameters import find_function
from arena_side import SIDE

Json = dict[str, Any]


class Player:
    """Hands over the protocol's `board` and `view`, with cells as tuples so that they hash."""

    def __init__(self, choose: Callable[[Json, Json], object]) -> None:
        self.choose = choose
        self.board: Json = {}

    def start(self, message: Json) -> None:
        self.board = board = message["board"]
        board["flags"] = [tuple(cell) for cell in board["flags"]]
        board["exits"] = {
            (row, column): {direction: tuple(cell) for direction, cell in exits.items()}
            for row, cells in enumerate(board["exits"])
            for column, exits in enumerate(cells)
        }

    def turn(self, view: Json) -> object:
        view["pacman"] = tuple(view["pacman"])
        for key in ("ghosts", "flags"):
            view[key] = [tuple(cell) for cell in view[key]]
        return self.choose(self.board, view)

    def end(self, view: Json) -> None:
        pass


def scan(file: PlayerFile) -> None:
    arena_scan.require(file, SIDE)


def load(file: PlayerFile) -> Player:
    choose = find_function(file, file.run(), SIDE)
    if choose is None:
        raise NoPlayer(f"it has no function {SIDE}(board, view); `arena pacman new` writes one")
    return Player(choose)
