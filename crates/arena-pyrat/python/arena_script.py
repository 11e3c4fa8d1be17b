"""Runs a script as `python script.py` would, with our `pyrat` package to import."""

from __future__ import annotations

import os
import sys
from typing import Any

import pyrat  # noqa: F401 - it brings the stand-in for `typing_extensions`.
from arena_files import PlayerFile, describe


def main(request: dict[str, Any]) -> None:
    try:
        folder = os.getcwd()
        script = PlayerFile(request["file"])
        script.enter()
        # Unlike a player, a script reads and writes where it was started.
        os.chdir(folder)
        sys.path.append(folder)
        sys.argv[:] = [request["file"], *request["arguments"]]
        script.run("__main__")
    except Exception as error:  # noqa: BLE001 - shown without our own frames.
        sys.stdout.flush()
        sys.exit(describe(error).replace("with --python", "with --interpreter"))
