"""Finds the PyRat player in a file, whichever generation of the course it was written for."""

from __future__ import annotations

import os
import re
import sys
import time
from types import ModuleType
from typing import Any

from arena_files import NoPlayer, PlayerFile
from pyrat import Player
from pyrat.drivers import ClassDriver, Driver, FunctionDriver, LegacyDriver

LEGACY_ARGUMENTS = 9
ASKS_FOR_MATRIX = re.compile(
    r"""^[^#\n]*maze_representation['"]?\s*[:=]\s*['"]matrix""", re.MULTILINE
)


def load(file: PlayerFile) -> Driver:
    # The legacy game calls the module `player`. Later files may have a sibling of that name.
    imports_pyrat = any(name.partition(".")[0] == "pyrat" for name in file.code.co_names)
    return driver(file.run("pyrat_player" if imports_pyrat else "player"), file)


def driver(module: ModuleType, file: PlayerFile) -> Driver:
    """The driver for the player in a module that has been run."""
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Player)
        and value.__module__ == module.__name__
    ]
    if classes:
        return ClassDriver(main_class(classes, file.path.stem)())

    turn = getattr(module, "turn", None)
    if not callable(turn):
        raise NoPlayer("it defines neither a subclass of pyrat.Player nor a function called turn")
    before, after = (getattr(module, name, None) for name in ("preprocessing", "postprocessing"))
    required, accepted = arguments(turn)
    if required > LEGACY_ARGUMENTS:
        # Version 4's star import brings these too. Ours cannot: it would hide a later file's own.
        for library in (os, re, sys, time):
            vars(module).setdefault(library.__name__, library)
        return FunctionDriver(turn, before, after, bool(ASKS_FOR_MATRIX.search(file.source)))
    if accepted < LEGACY_ARGUMENTS:
        raise NoPlayer(
            f"its turn takes {accepted} argument(s); the legacy game passes 9, and that of 2023 11"
        )
    return LegacyDriver(turn, before, after)


def main_class(classes: list[type[Player]], stem: str) -> type[Player]:
    """The last of those that can be built, with a preference for the one named like the file."""

    def merit(kind: type[Player]) -> tuple[bool, bool, bool]:
        needs_nothing = arguments(kind.__init__)[0] <= 1
        return not kind.__abstractmethods__, needs_nothing, letters(kind.__name__) == letters(stem)

    return max(reversed(classes), key=merit)


def letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def arguments(function: Any) -> tuple[int, float]:
    """The fewest and the most positional arguments. `inspect` would take longer than a game."""
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    code = getattr(function, "__code__", None)
    if code is None:
        return 0, float("inf")
    named = code.co_argcount - hasattr(function, "__self__")
    has_star = code.co_flags & 0x04
    return named - len(function.__defaults__ or ()), float("inf") if has_star else named
