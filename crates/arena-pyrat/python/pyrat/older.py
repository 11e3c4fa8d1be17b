"""Up to version 6.0 the classes have properties, and later getters. These let both work."""

from __future__ import annotations

from typing import Any


class OldProperty:
    """A getter's value as an attribute. Unlike a `property`, it lets a subclass reuse the name."""

    def __init__(self, getter: str) -> None:
        self.getter = getter

    def __get__(self, instance: object, _owner: type | None = None) -> Any:
        return self if instance is None else getattr(instance, self.getter)()


class Count(int):
    """A number that may also be called: `graph.nb_edges` and `graph.nb_edges()`."""

    def __call__(self) -> int:
        return int(self)
