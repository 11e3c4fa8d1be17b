"""Lets `multiprocessing` start workers with "spawn" or "forkserver".

Such a worker is a new interpreter, which imports what it needs from files. Our modules and the
player's exist only in memory, so they are written to a scratch folder when the first worker starts.
"""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any

import arena_files
from arena_imports import after_import

# A module that runs the player's file under its own name.
PLAYER_MODULE = """import arena_adapter, arena_files
arena_files.PlayerFile({path!r}).run(__name__)
"""


def install(sources: dict[str, str], scratch: str) -> None:
    def patch(spawn: Any) -> None:
        usual_data = spawn.get_preparation_data

        def get_preparation_data(name: str) -> Any:
            folder = Path(scratch, f"modules-{os.getpid()}")
            if not folder.exists():
                Path(scratch).mkdir(0o700, parents=True, exist_ok=True)
                write_modules(folder, sources)
                sys.path.insert(0, str(folder))
            return usual_data(name)

        spawn.get_preparation_data = get_preparation_data

    after_import("multiprocessing.spawn", patch)


def write_modules(folder: Path, sources: dict[str, str]) -> None:
    players = {
        f"{name}.py": PLAYER_MODULE.format(path=path)
        for name, path in arena_files.run_as.items()
        if name != "__main__"
    }
    for name, source in {**sources, **players}.items():
        file = folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(source, encoding="utf-8")
