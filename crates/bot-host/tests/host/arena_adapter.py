"""The toy game's adapter: a file has `turn(number)`, and may have `start()` and `end()`."""

from __future__ import annotations

from typing import Any

from arena_files import NoPlayer, PlayerFile


class Player:
    def __init__(self, functions: dict[str, Any]) -> None:
        self.functions, self.found = functions, functions.get("FOUND")

    def start(self, _message: Any) -> None:
        self.functions.get("start", lambda: None)()

    def turn(self, view: Any) -> Any:
        action = self.functions["turn"](view)
        self.thought = self.functions.get("thought")
        return action

    def end(self, _view: Any) -> None:
        self.functions.get("end", lambda: None)()


def load(file: PlayerFile) -> Player:
    functions = vars(file.run())
    if "turn" not in functions:
        raise NoPlayer("it has no turn()")
    return Player(functions)
