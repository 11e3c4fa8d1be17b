"""The original's rendering classes, for files that import them. Drawing is arena's own job."""

from __future__ import annotations

from typing import Any


class RenderingEngine:
    """Draws nothing."""

    def __init__(self, *_options: Any, **_named_options: Any) -> None:
        """Takes the original's options, and ignores them."""

    def render(self, players: Any, maze: Any, game_state: Any) -> None:
        """Does nothing."""

    def end(self) -> None:
        """Does nothing."""


ShellRenderingEngine = PygameRenderingEngine = RenderingEngine
