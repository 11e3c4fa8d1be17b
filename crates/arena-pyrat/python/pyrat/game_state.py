"""One moment of a game, as a player is shown it."""

from __future__ import annotations

from itertools import combinations
from typing import Any

from .errors import BadArgument


class GameState:
    """Each call gets a new one, so a player may keep it or change it."""

    def __init__(self) -> None:
        self.player_locations: dict[str, int] = {}
        self.score_per_player: dict[str, float] = {}
        self.muds: dict[str, dict[str, Any]] = {}
        self.teams: dict[str, list[str]] = {}
        self.cheese: list[int] = []
        self.turn = 0

    def __str__(self) -> str:
        return "\n".join(f"{name}: {value}" for name, value in vars(self).items())

    def is_in_mud(self, name: str) -> bool:
        self._check(name)
        return self.muds[name]["target"] is not None

    def get_players(self) -> list[str]:
        return list(self.player_locations)

    def get_opponents(self, name: str) -> list[str]:
        self._check(name)
        own = next(team for team in self.teams.values() if name in team)
        return [other for other in self.player_locations if other not in own]

    def get_score_per_team(self) -> dict[str, float]:
        return {
            team: round(sum(self.score_per_player[name] for name in names), 5)
            for team, names in self.teams.items()
        }

    def game_over(self) -> bool:
        """Whether the cheese that is left can no longer change the ranking."""
        scores, left = sorted(self.get_score_per_team().values()), len(self.cheese)
        settled = all(low + left < high for low, high in combinations(scores, 2))
        return left == 0 or (len(scores) > 1 and settled)

    def _check(self, name: str) -> None:
        if name not in self.player_locations:
            raise BadArgument(f"no player is called {name!r}: there are {self.get_players()}")
