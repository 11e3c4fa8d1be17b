"""What a contest gives. In a notebook, each shows itself as a page."""

from __future__ import annotations

import html
import json
import os
from typing import Any

from _arena_games import native

PAGE_HEIGHT = 720


def frame(page: str) -> str:
    """A frame keeps the page's styles and keys apart from the notebook's."""
    style = f"width: 100%; height: {PAGE_HEIGHT}px; border: 0"
    return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{html.escape(page)}"></iframe>'


class Report:
    """The results of a contest. `print` gives the text that the command prints."""

    def __init__(self, results: native.Results) -> None:
        self._results = results

    def to_dict(self) -> dict[str, Any]:
        """What the command prints with `--json`."""
        report: dict[str, Any] = json.loads(self._results.json)
        return report

    def to_html(self) -> str:
        """A page that needs no other file."""
        return self._results.page or f"<pre>{html.escape(repr(self))}</pre>"

    def __repr__(self) -> str:
        return self._results.text

    def _repr_html_(self) -> str:
        return frame(self.to_html())


class Replay(Report):
    """The result of one game, and the game itself."""

    def __init__(self, results: native.Results, replay: native.Replay) -> None:
        super().__init__(results)
        self._replay = replay

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file for `arena view`."""
        self._replay.save(path)

    def to_html(self) -> str:
        """A page that plays the game, and needs no other file."""
        return self._replay.page()

    def __repr__(self) -> str:
        return "\n\n".join(filter(None, [super().__repr__(), self._replay.advice()]))


class Tuned(Report):
    """What a tuning found."""

    @property
    def best(self) -> str:
        """The best candidate, as text that names a bot, if the starting bot was named by text."""
        return str(self.to_dict()["best"])

    @property
    def parameters(self) -> dict[str, Any]:
        """Its parameters, as keyword arguments."""
        return dict(self.to_dict()["parameters"])

    @property
    def gain(self) -> bool:
        """Whether it was shown to be better than the starting bot, on boards that were new to it."""
        return bool(self.to_dict()["gain"])
