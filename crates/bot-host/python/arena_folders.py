"""Chooses the folder in which a player runs, by the relative paths that its file names.

Some players open `weights.txt`, beside their own file. Others open `AIs/weights.txt`, since their
course's program ran in the folder above.
"""

from __future__ import annotations

import ast
import os
import sys
from pathlib import Path
from typing import Any

from arena_files import PlayerFile


def choose(file: PlayerFile, launch_folder: str | None) -> None:
    """Leaves the player's own folder for the launch folder if there is one, or the one above."""
    own = file.path.parent
    nodes = (node for node in ast.walk(file.tree) if isinstance(node, ast.Constant))
    texts = {node.value for node in nodes if isinstance(node.value, str)}
    if launch_folder is None:
        paths = {text for text in texts if text.removeprefix("./").startswith(f"{own.name}/")}
        if leads_only_from(own.parent, own, paths) and not leads_only_from(own, own.parent, texts):
            os.chdir(own.parent)
        return
    launch = Path(launch_folder)
    paths = {text for text in texts if "." in text or "/" in text or text == own.name}
    if leads_only_from(launch, own, paths) or not leads_only_from(own, launch, texts):
        os.chdir(launch)
        return_when_needed(own)


def leads_only_from(folder: Path, other: Path, paths: set[str]) -> bool:
    exists = os.path.exists
    return any(exists(folder / path) and not exists(other / path) for path in paths)


def return_when_needed(own: Path) -> None:
    """A path may be computed. Opening one that leads only from the player's folder moves there."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        is_opening = event == "open" and isinstance(arguments[0], (str, os.PathLike))
        if is_opening and leads_only_from(own, Path(), {os.fsdecode(arguments[0])}):
            os.chdir(own)

    sys.addaudithook(hook)
