"""Showing a game with `arena view`, and the original's classes for files that import them."""

from __future__ import annotations

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from .engine import arena_command


def has_terminal() -> bool:
    """Whether a game can be shown. The workers of a pool would fight over the screen."""
    is_main = multiprocessing.parent_process() is None
    return is_main and os.isatty(0) and os.isatty(1) and os.environ.get("TERM") != "dumb"


def show(replay: str) -> None:
    """Plays a replay until the user quits. It follows the game, in which players may print."""
    sys.stdout.flush()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.json")
        file.write_text(replay, encoding="utf-8")
        if _run_viewer(file) == -signal.SIGINT:
            raise KeyboardInterrupt


def _run_viewer(file: Path) -> int:
    command = [*arena_command(), "view", str(file)]
    if os.name != "posix":
        return subprocess.call(command)
    # When arena is ended, whatever has its mark is killed outright. The viewer must restore the
    # terminal first, so it goes unmarked, and a shell tells it when this process has gone.
    unmarked = {key: value for key, value in os.environ.items() if not key.startswith("ARENA_RUN_")}
    viewer = subprocess.Popen(command, env=unmarked)
    guard = ["/bin/sh", "-c", 'read -r _; kill "$0"', str(viewer.pid)]
    with subprocess.Popen(guard, stdin=subprocess.PIPE, env=unmarked) as shell:
        status = viewer.wait()
        shell.kill()
    return status


class RenderingEngine:
    """Draws nothing."""

    def __init__(self, *_options: Any, **_named_options: Any) -> None:
        """Takes the original's options, and ignores them."""

    def render(self, players: Any, maze: Any, game_state: Any) -> None:
        """Does nothing."""

    def end(self) -> None:
        """Does nothing."""


ShellRenderingEngine = PygameRenderingEngine = RenderingEngine
