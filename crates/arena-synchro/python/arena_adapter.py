"""Runs a contest file: one that hands a function to `synchrod.play_game`."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from typing import Any

import arena_scan
from arena_files import NoPlayer, PlayerFile
from arena_parameters import bind, chosen_bot, find_function

Json = dict[str, Any]
TurnFunction = Callable[[list[int], list[int], list[tuple[int, ...]]], object]
NO_CALL = "it never calls play_game; `arena synchro new` writes a file that does"

# What `play_game` does with its function, its seed and its number of games.
on_play_game: Callable[[TurnFunction, int, int], None]


class Player:
    """Calls the AI as the contest does.

    The board and the players are the same two lists at every turn, since an AI may keep them. They
    are filled again each time, so what it writes there has no effect on the game.
    """

    def __init__(self, function: TurnFunction) -> None:
        self.function = function
        self.board: list[int] = []
        self.players: list[int] = []

    def start(self, message: Json) -> None:
        self.board, self.players = [], []

    def turn(self, view: Json) -> int | str:
        self.board[:], self.players[:] = view["cells"], view["players"]
        answer = self.function(self.board, self.players, [tuple(event) for event in view["events"]])
        if answer is None:
            return "pass"
        return next((code for code in range(10, 16) if answer == code), "stay")

    def end(self, view: Json) -> None:
        pass


class HandedOver(BaseException):
    """Stops the file at `play_game`, since the lines after it expect the games to be over."""


def scan(file: PlayerFile) -> None:
    if not arena_scan.mentions(file, "play_game"):
        raise NoPlayer(NO_CALL)


def load(file: PlayerFile) -> Player:
    global on_play_game
    functions: list[TurnFunction] = []

    def hand_over(function: TurnFunction, _seed: int, _games: int) -> None:
        functions.append(function)
        raise HandedOver

    on_play_game = hand_over
    with contextlib.suppress(HandedOver):
        file.run("__main__")
    module = sys.modules["__main__"]
    if chosen_bot(file, module) is not None:
        turn = find_function(file, module, "turn")
        if turn is None:
            raise NoPlayer("its class has no method turn(board, players, events)")
        return Player(turn)
    if not functions:
        raise NoPlayer(NO_CALL)
    if not callable(functions[0]):
        raise NoPlayer(f"it gives play_game {functions[0]!r}, which is no function")
    return Player(bind(file, functions[0])[0])
