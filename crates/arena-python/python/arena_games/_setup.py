"""Turns keyword arguments into the command line's flags, so that both have the same checks."""

from __future__ import annotations

import functools
import os
import sys
from typing import Any

from _arena_games.command import installed_script

engine = functools.cache(installed_script)


def setup(game: str, options: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(game, str):
        raise TypeError(f"the first argument is a game's name, such as 'pyrat', not {game!r}")
    words = [word for name, value in options.items() for word in flags(name, value)]
    return {"game": game, "flags": words, "interpreter": sys.executable, "engine": engine()}


def flags(name: str, value: Any) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or value is False:
        return []
    if value is True:
        return [flag]
    if isinstance(value, (list, tuple)):
        value = ",".join(map(str, value))
    return [f"{flag}={os.fspath(value) if isinstance(value, os.PathLike) else value}"]
