"""Who is playing, and views rewritten by name as players since 2023 expect them."""

from __future__ import annotations

from typing import Any

from .game_state import GameState

Json = dict[str, Any]


class Table:
    """The players of one game, as one of them knows them."""

    def __init__(self, board: Json, own_name: str | None = None) -> None:
        self.board, self.seat = board, board["seat"]
        self.names: list[str] = [player["name"] for player in board["players"]]
        if own_name is not None and not board.get("named"):
            self.names = [f"other {name}" if name == own_name else name for name in self.names]
            self.names[self.seat] = own_name
        self.name = self.names[self.seat]
        self.teams: dict[str, list[str]] = {}
        for name, player in zip(self.names, board["players"]):
            self.teams.setdefault(player["team"], []).append(name)

    def state(self, view: Json, turn: int) -> GameState:
        state = GameState()
        for name, player in zip(self.names, view["players"]):
            wait = player["wait"]
            target = player["destination"] if wait else None
            state.player_locations[name] = player["origin" if wait else "cell"]
            state.score_per_player[name] = player["score"]
            state.muds[name] = {"target": target, "count": wait}
        for team, names in self.teams.items():
            state.teams[team] = names.copy()
        state.cheese, state.turn = view["cheese"].copy(), turn
        return state

    def stats(self, view: Json, durations: list[float]) -> Json:
        """What `postprocessing` is given. A player learns only its own durations."""
        players = {}
        for seat, (name, player) in enumerate(zip(self.names, view["players"])):
            own = durations if seat == self.seat else []
            players[name] = {
                "actions": dict(player.get("actions", {})),
                "score": player["score"],
                "turn_durations": own[1:],
                "preprocessing_duration": own[0] if own else None,
                "team": self.board["players"][seat]["team"],
            }
        return {"players": players, "turns": view["turn"]}
