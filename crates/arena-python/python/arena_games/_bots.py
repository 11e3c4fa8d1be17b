"""Describes bots to the extension module.

A class or a function plays in a process of its own, as a file does. So it has the same clocks and
the same seeds, its games use every core, and its crash or its endless loop costs only itself.
"""

from __future__ import annotations

import functools
import io
import linecache
import marshal
import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

# A name as on the command line, a path, a module, a class, an instance or a function.
Bot = Any

FILE = """import linecache, os, pickle, sys
os.chdir({folder!r})
sys.path[:] = {path!r}
linecache.cache.update({cells!r})
__arena_bot__ = pickle.loads({pickled!r})
"""


def as_list(bots: Bot | Iterable[Bot]) -> list[Bot]:
    if bots is None:
        return []
    is_one = isinstance(bots, (str, type)) or not isinstance(bots, Iterable)
    return [bots] if is_one else list(bots)


class BotFiles:
    """Holds the files of the classes and the functions that it has described."""

    def __init__(self) -> None:
        self.folder: tempfile.TemporaryDirectory[str] | None = None
        self.count = 0

    def describe(self, bot: Bot) -> dict[str, Any]:
        if isinstance(bot, str):
            return {"text": bot}
        if isinstance(bot, os.PathLike):
            return {"path": os.fspath(bot)}
        if isinstance(bot, ModuleType) and getattr(bot, "__file__", None):
            return {"path": bot.__file__}
        methods = ("turn", "choose", "pacman", "ghosts")
        if not callable(bot) and not any(hasattr(bot, method) for method in methods):
            raise TypeError(f"a bot is a name, a path, a class or a function, not {bot!r}")
        self.folder = self.folder or tempfile.TemporaryDirectory(prefix="arena-")
        self.count += 1
        file = Path(self.folder.name, f"bot_{self.count}.py")
        file.write_text(source_of(bot), encoding="utf-8")
        return {"object": {"name": name_of(bot), "file": str(file)}}

    def close(self) -> None:
        if self.folder:
            self.folder.cleanup()


def name_of(bot: Bot) -> str:
    if isinstance(bot, functools.partial):
        settings = ",".join(f"{key}={value}" for key, value in bot.keywords.items())
        return f"{name_of(bot.func)}:{settings}".rstrip(":")
    return str(getattr(bot, "__name__", type(bot).__name__))


def pickle_of(bot: Bot) -> bytes:
    import cloudpickle

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, value: Any) -> Any:
            # cloudpickle would drop the code's file name, which a traceback needs.
            if isinstance(value, CodeType):
                return marshal.loads, (marshal.dumps(value),)
            return super().reducer_override(value)

    file = io.BytesIO()
    Pickler(file).dump(bot)
    return file.getvalue()


def source_of(bot: Bot) -> str:
    try:
        pickled = pickle_of(bot)
    except Exception as error:
        cause = f"{name_of(bot)} cannot be sent to its own process: {error}"
        raise TypeError(f"{cause}. Make that object inside the bot") from error
    # A notebook's cells are in no file, yet a traceback should quote them.
    cells = {
        name: entry
        for name, entry in list(linecache.cache.items())
        if len(entry) > 1 and not os.path.exists(name) and os.fsencode(name) in pickled
    }
    path = [os.path.abspath(entry) for entry in sys.path]
    return FILE.format(folder=os.getcwd(), path=path, cells=cells, pickled=pickled)
