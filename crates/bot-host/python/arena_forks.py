"""A fresh process for each game, without the cost of a fresh interpreter.

This process never runs the player. Each game is played by a fork of it, which reports the libraries
that it needed. They are then imported here, so that later games start with them.
"""

from __future__ import annotations

import contextlib
import fcntl
import gc
import importlib
import os
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

from arena_files import is_library

Request = TypeVar("Request")
# A report must fit in a pipe. What is left out is reported by the next game.
LONGEST_REPORT = 16_000


def serve(receive: Callable[[], Request], play: Callable[[Request], None]) -> NoReturn:
    child = 0

    def end_child() -> None:
        with contextlib.suppress(OSError):
            if child:
                os.killpg(child, signal.SIGKILL)

    def leave(*_: Any) -> NoReturn:
        end_child()
        os._exit(1)

    signal.signal(signal.SIGTERM, leave)
    lifeline = os.pipe()
    reports, report = os.pipe()
    os.set_blocking(reports, False)
    known = set(sys.modules)
    while True:
        request = receive()
        # The collector would touch every object, and so copy the pages that a child shares.
        gc.freeze()
        child = os.fork()
        if not child:
            try:
                detach(*lifeline)
                play(request)
                os.write(report, new_libraries(known))
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        end_child()
        child = 0
        try:
            names = os.read(reports, LONGEST_REPORT + 1).decode().split()
        except BlockingIOError:
            # The game did not reach its end. arena learns that from our own exit.
            if status < 0:
                print(f"killed by signal {-status}: {signal.strsignal(-status)}")
            os._exit(status if status >= 0 else 128 - status)
        known.update(names)
        for name in names:
            # What fails here is imported by each game instead.
            with contextlib.suppress(BaseException):
                importlib.import_module(name)


def detach(lifeline: int, parents_end: int) -> None:
    """Starts a process group, which on Linux is killed as soon as our parent is gone."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    os.setpgid(0, 0)
    if hasattr(fcntl, "F_SETSIG"):
        with contextlib.suppress(OSError):
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
    os.close(parents_end)


def new_libraries(known: set[str]) -> bytes:
    """The names of the library modules beyond those `known`, as a line."""
    names = [
        name
        for name in list(sys.modules)
        if name not in known
        and is_library(getattr(sys.modules.get(name), "__dict__", {}).get("__file__"))
    ]
    whole_names = f"{' '.join(names)} ".encode()[:LONGEST_REPORT].rpartition(b" ")[0]
    return whole_names + b"\n"
