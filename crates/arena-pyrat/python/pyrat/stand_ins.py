"""Modules that players import because the original brings them along."""

from __future__ import annotations

import importlib
import sys
import typing
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class LazyModule(ModuleType):
    """A module that is imported at its first use. Without numpy, `ndarray` may still be named."""

    def __getattr__(self, name: str) -> Any:
        try:
            value = getattr(importlib.import_module(self.__name__), name)
        except ModuleNotFoundError:
            if name.startswith("__"):
                raise AttributeError(name) from None
            if name != "ndarray":
                raise
            value = type(name, (), {})
        setattr(self, name, value)
        return value


class StandIns:
    """The importer of last resort, for `pyrat.src.*` and for a missing `typing_extensions`."""

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name == "typing_extensions" or name.split(".")[:2] == ["pyrat", "src"]:
            loader: Any = self
            return ModuleSpec(name, loader, is_package=True)
        return None

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ == "typing_extensions":
            names = {
                "Self": typing.TypeVar("Self"),
                "Never": typing.NoReturn,
                "LiteralString": str,
                "TypeAlias": Any,
                "override": lambda method: method,
                **{name: getattr(typing, name) for name in typing.__all__},
            }
            vars(module).update(names, __all__=list(names))
        else:
            # The inner modules were renamed more than once, so any path leads to every name.
            package = sys.modules["pyrat"]
            vars(module).update(
                __all__=package._NAMES, __getattr__=lambda name: getattr(package, name)
            )


def install() -> None:
    finder: Any = StandIns()
    sys.meta_path.append(finder)
