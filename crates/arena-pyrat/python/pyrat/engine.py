"""The line to arena, which alone knows the rules and the maze generators."""

from __future__ import annotations

import atexit
import json
import os
import subprocess
import sys
import threading
from typing import Any

from .errors import PyRatException
from .game_checks import plain

Json = dict[str, Any]


def arena_command() -> list[str]:
    """The arena that started this interpreter, or else the one that pip installed in it."""
    program = os.environ.get("ARENA_EXE")
    if program:
        return [program]
    # The working folder leaves the import path first: it may hold a student's `random.py`.
    start = "import sys; del sys.path[0]; from _arena_games.command import main; main()"
    return [sys.executable, "-c", start]


class Engine:
    """An `arena pyrat engine` process, started at the first request."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.process: subprocess.Popen[bytes] | None = None
        self.inherited: list[subprocess.Popen[bytes]] = []

    def ask(self, what: str, **details: Any) -> Json:
        request = json.dumps({"ask": what, **details}, default=plain).encode() + b"\n"
        with self.lock:
            if self.process is None:
                command = [*arena_command(), "pyrat", "engine"]
                # In a session of its own, it outlasts a Ctrl-C that the script catches.
                self.process = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
                )
            assert self.process.stdin and self.process.stdout
            try:
                self.process.stdin.write(request)
                self.process.stdin.flush()
                reply: Json = json.loads(self.process.stdout.readline())
            except BaseException:
                # A reply left unread would be taken for the next one.
                self.stop()
                raise
        if "error" in reply:
            raise PyRatException(reply["error"])
        return reply

    def stop(self) -> None:
        process, self.process = self.process, None
        if process:
            process.kill()
            process.communicate()

    def disown(self) -> None:
        """After a fork, leaves the process to the parent. The child will start its own."""
        self.lock = threading.Lock()
        if self.process:
            # Dropping it would warn that it still runs.
            self.inherited.append(self.process)
            self.process = None


ENGINE = Engine()
atexit.register(ENGINE.stop)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=ENGINE.disown)
