"""Adjusting a library at the moment when a player imports it, since most players never do."""

from __future__ import annotations

import importlib.machinery
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


class AfterImport:
    """A finder that calls `action` once the module `name` has been run."""

    def __init__(self, name: str, action: Callable[[ModuleType], None]) -> None:
        self.name = name
        self.action = action

    def find_spec(self, name: str, path: Any, *_: Any) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == self.name else None
        if spec and spec.loader:
            loader: Any = spec.loader
            run = loader.exec_module

            def run_and_act(module: ModuleType) -> None:
                run(module)
                self.action(module)

            loader.exec_module = run_and_act
        return spec


def after_import(name: str, action: Callable[[ModuleType], None]) -> None:
    if name in sys.modules:
        action(sys.modules[name])
    finder: Any = AfterImport(name, action)
    sys.meta_path.insert(0, finder)
