"""Runs a Tetris bot: a file with a function `choose(board, view)`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import arena_scan
from arena_files import NoPlayer, PlayerFile
from arena_parameters import find_function

Json = dict[str, Any]


class Player:
    """Hands the protocol's `board` and `view` to the file's function."""

    def __init__(self, choose: Callable[[Json, Json], object]) -> None:
        self.choose = choose
        self.board: Json = {}

    def start(self, message: Json) -> None:
        self.board = message["board"]

    def turn(self, view: Json) -> object:
        return self.choose(self.board, view)

    def end(self, view: Json) -> None:
        pass


def scan(file: PlayerFile) -> None:
    arena_scan.require(file, "choose")


def load(file: PlayerFile) -> Player:
    choose = find_function(file, file.run(), "choose")
    if choose is None:
        raise NoPlayer("it has no function choose(board, view); `arena tetris new` writes one")
    return Player(choose)
