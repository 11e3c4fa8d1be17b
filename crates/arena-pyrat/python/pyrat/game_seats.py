"""Calls a game's players: in this process, or each in its own and against a clock."""

from __future__ import annotations

import contextlib
import os
import signal
import sys
import threading
import time
import traceback
from typing import Any, NamedTuple

from .enums import Action
from .game_state import GameState
from .maze import Maze
from .player import Player


class Reply(NamedTuple):
    """How a call ended."""

    # The name of the method that was called.
    phase: str
    # An action's value, "error", or "" from a method that returns none.
    word: str
    cpu_seconds: float | None = None


class Seat:
    """A player who runs in this process, and so is never late."""

    def __init__(self, player: Player, maze: Maze) -> None:
        self.player, self.maze = player, maze
        # The method that it was asked to run, until its reply is collected.
        self.busy_with: str | None = None

    def ask(self, phase: str, *arguments: Any) -> None:
        self.busy_with, self.reply = phase, self.call(phase, *arguments)

    def collect(self, _deadline: float | None) -> Reply | None:
        """The reply, or `None` if there is none by this time on the monotonic clock."""
        self.busy_with = None
        return self.reply

    def close(self) -> None:
        """Frees whatever runs the player."""

    def call(self, phase: str, state: GameState, *stats: Any) -> Reply:
        started = time.process_time()
        try:
            answer = getattr(self.player, phase)(self.maze, state, *stats)
            if phase == "turn" and not isinstance(answer, Action):
                raise TypeError(f"turn must return an Action, not {answer!r:.100}")
        except Exception as error:  # noqa: BLE001 - the game decides what a crash costs.
            return self.crash(phase, describe(error))
        return Reply(phase, answer.value if phase == "turn" else "", time.process_time() - started)

    def crash(self, phase: str, cause: str) -> Reply:
        print(f"{self.player.get_name()} crashed in {phase}:\n{cause}", file=sys.stderr)
        return Reply(phase, "error")


class SeparateSeat(Seat):
    """A player who runs beside the game: in a fork, or in a thread where forks are unsafe."""

    def __init__(self, player: Player, maze: Maze) -> None:
        # Most games never need this import, which is slow.
        from multiprocessing import Pipe

        super().__init__(player, maze)
        self.line, far_end = Pipe()
        self.pid = 0
        if sys.platform in ("win32", "darwin") or os.environ.get("ARENA_NO_FORK"):
            threading.Thread(target=self.serve, args=(far_end,), daemon=True).start()
            return
        flush()
        self.pid = os.fork()
        if not self.pid:
            try:
                self.line.close()
                self.serve(far_end)
            finally:
                os._exit(0)
        far_end.close()

    def serve(self, line: Any) -> None:
        with line, contextlib.suppress(EOFError, OSError):
            while True:
                reply = self.call(*line.recv())
                flush()
                line.send(reply)

    def ask(self, phase: str, *arguments: Any) -> None:
        self.busy_with = phase
        # If the player is gone, collecting will tell.
        with contextlib.suppress(OSError):
            self.line.send((phase, *arguments))

    def collect(self, deadline: float | None) -> Reply | None:
        try:
            if deadline is not None and not self.line.poll(max(0, deadline - time.monotonic())):
                return None
            reply: Reply = self.line.recv()
        except (EOFError, OSError):
            reply = self.crash(self.busy_with or "", "it has exited")
        self.busy_with = None
        return reply

    def close(self) -> None:
        self.line.close()
        if self.pid:
            with contextlib.suppress(OSError):
                os.kill(self.pid, signal.SIGKILL)
                os.waitpid(self.pid, 0)


def describe(error: Exception) -> str:
    """The traceback from the player's own code onwards."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__package__") == __package__:
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames, limit=-30)).rstrip()


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()
