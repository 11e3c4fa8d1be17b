"""The class that players extend."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from .enums import Action, PlayerSkin
from .game_state import GameState
from .maze import Maze
from .older import OldProperty


class Player(ABC):
    """A player. Its name is that of its class, unless it gives another."""

    _pyrat_name: str | None = None
    _pyrat_skin: PlayerSkin | None = None
    name = OldProperty("get_name")
    skin = OldProperty("get_skin")

    def __init__(self, name: str | None = None, skin: PlayerSkin | None = PlayerSkin.RAT) -> None:
        self._pyrat_name, self._pyrat_skin = name, skin

    def get_name(self) -> str:
        return type(self).__name__ if self._pyrat_name is None else self._pyrat_name

    def get_skin(self) -> PlayerSkin:
        return self._pyrat_skin or PlayerSkin.RAT

    def preprocessing(self, maze: Maze, game_state: GameState) -> None:
        """Called once, before the first turn."""

    @abstractmethod
    def turn(self, maze: Maze, game_state: GameState) -> Action:
        """Called at each turn that the player does not spend in mud."""

    def postprocessing(self, maze: Maze, game_state: GameState, stats: dict[str, Any]) -> None:
        """Called once, after the last turn."""


class FixedPlayer(Player):
    """Plays a list of actions, and then does nothing."""

    def __init__(
        self, actions: Iterable[Action], name: str | None = None, skin: PlayerSkin = PlayerSkin.RAT
    ) -> None:
        super().__init__(name, skin)
        self._pyrat_actions = list(actions)[::-1]

    def turn(self, maze: Maze, game_state: GameState) -> Action:
        return self._pyrat_actions.pop() if self._pyrat_actions else Action.NOTHING
