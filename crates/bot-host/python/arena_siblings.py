"""The modules beside a player: compiled once, though each game runs them afresh."""

from __future__ import annotations

import os
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from types import CodeType

# For each file, its source and what that compiles to.
compiled: dict[str, tuple[bytes, CodeType]] = {}


def compile_ahead(file: str) -> None:
    """Spares later imports of this file from listing folders and from compiling."""
    loader = SourceFileLoader("sibling", file)
    source = loader.get_data(file)
    compiled[file] = source, loader.source_to_code(source, file)
    # Looking for a module leaves a listing of each folder behind.
    PathFinder.find_spec("no such module", [*sys.path, os.path.dirname(file)])


def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
    known = compiled.get(loader.path)
    # A player may rewrite a module between games, to keep what it has learnt.
    if known and known[0] == loader.get_data(loader.path):
        return known[1]
    return usual_get_code(loader, name)


usual_get_code = SourceFileLoader.get_code
SourceFileLoader.get_code = get_code  # type: ignore[assignment, method-assign]
