"""Makes the modules that arena sent importable, and runs one of them."""

from __future__ import annotations

import importlib
import importlib.machinery
import importlib.util
import linecache
import os
import sys
from types import CodeType, ModuleType
from typing import Any


class SentModules:
    """An importer for source that is in memory. It comes before anything installed."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = sources
        self.compiled: dict[str, CodeType] = {}

    def find_spec(self, name: str, *_: Any) -> importlib.machinery.ModuleSpec | None:
        stem = name.replace(".", "/")
        for file, is_package in ((f"{stem}.py", False), (f"{stem}/__init__.py", True)):
            if file in self.sources:
                loader: Any = self
                return importlib.util.spec_from_loader(
                    name, loader, origin=file, is_package=is_package
                )
        return None

    def create_module(self, _spec: importlib.machinery.ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        exec(self.code(module.__spec__.origin), module.__dict__)  # noqa: S102

    def code(self, file: str) -> CodeType:
        if file not in self.compiled:
            source = self.sources[file]
            name = f"[arena]/{file}"
            linecache.cache[name] = (len(source), None, source.splitlines(True), name)
            self.compiled[file] = compile(source, name, "exec", dont_inherit=True)
        return self.compiled[file]


def boot(bootstrap: dict[str, Any]) -> None:
    if sys.version_info[:2] < (3, 9):  # noqa: UP036 - the user chooses the interpreter.
        sys.exit(f"arena needs Python 3.9 or later, and {sys.executable} is {sys.version}")
    finder: Any = SentModules(bootstrap["modules"])
    sys.meta_path.insert(0, finder)
    os.environ["ARENA_EXE"] = bootstrap["arena"]
    scratch = os.environ.get("ARENA_SCRATCH", bootstrap["scratch"])
    importlib.import_module("arena_workers").install(bootstrap["modules"], scratch)
    importlib.import_module(bootstrap["main"]).main(bootstrap["arguments"])


boot(globals()["BOOTSTRAP"])
