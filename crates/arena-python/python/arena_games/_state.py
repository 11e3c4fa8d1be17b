"""One moment of a game, which can be copied and stepped."""

from __future__ import annotations

import enum
import json
from typing import Any

from _arena_games import native

from ._checks import LARGEST_SEED, whole
from ._setup import setup

Json = dict[str, Any]
MOST_PLAYERS = 64


class State:
    """A position, with the rules that lead on from it.

        state = arena.State("tetris", seed=1, size=5)
        for action in state.legal_actions():
            after = state.copy()
            after.step(action)

    Boards, views and actions are those that a bot meets. A seat is a number from 0. In Pacman,
    seat 1 is the ghosts'.
    """

    __slots__ = ("_game", "_state")

    def __init__(self, game: str, *, seed: int = 0, players: int = 1, **options: Any) -> None:
        """The opening of the board `seed`. The options are the command line's."""
        self._game = game
        self._state = start(game, options, whole("players", players, 1, MOST_PLAYERS), seed)

    @classmethod
    def from_view(cls, game: str, board: Any, view: Any, /, seed: int = 0, **options: Any) -> State:
        """The position that a bot has been shown, for it to search from.

        Pass the `board` and the `view` of Tetris or Pacman, the `maze` and the `game_state` of
        PyRat, or the `board` and the `players` of Synchro-donjon. What a bot cannot know, such as
        the next pieces, is drawn from `seed`. A Pacman maze from a file needs the option `board`.
        """
        if game == "pyrat" and hasattr(view, "player_locations"):
            board, view = pyrat_json(board, view)
        elif game == "synchro" and not isinstance(view, dict):
            board, view = {}, {"cells": board, "players": view}
        told = encode([board if game == "pyrat" else None, view])
        for known in possible_options(game, board):
            state = cls._wrap(game, start(game, {**known, **options}, 1, seed, told))
            if game not in ("tetris", "pacman") or state.board() == {**board, **SIDE.get(game, {})}:
                return state
        raise ValueError(
            "this board is none of the game's own: name its file with the option board"
        )

    @classmethod
    def _wrap(cls, game: str, inner: native.State) -> State:
        state = cls.__new__(cls)
        state._game = game
        state._state = inner
        return state

    def copy(self) -> State:
        """A state that goes its own way. It has the same chance ahead of it as this one."""
        return self._wrap(self._game, self._state.copy())

    def step(self, *actions: Any) -> None:
        """Plays one turn, given an action for each seat. That of a player in mud is ignored."""
        self._state.step(encode(actions))

    @property
    def seats(self) -> int:
        """How many actions a turn takes."""
        return self._state.seats()

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, or has reached the limit on its length."""
        return self._state.is_over()

    def legal_actions(self, seat: int = 0) -> list[Any]:
        """Each different move of a seat."""
        actions = self._describe("legal_actions", seat)
        return [tuple(action) if isinstance(action, list) else action for action in actions]

    def board(self, seat: int = 0) -> Json:
        """What a bot in this seat is told once."""
        board: Json = self._describe("board", seat)
        if self._game == "pacman":
            board["flags"] = [tuple(cell) for cell in board["flags"]]
            board["exits"] = {
                (row, column): {direction: tuple(cell) for direction, cell in exits.items()}
                for row, cells in enumerate(board["exits"])
                for column, exits in enumerate(cells)
            }
        return board

    def view(self, seat: int = 0) -> Json:
        """What a bot in this seat is told now."""
        view: Json = self._describe("view", seat)
        if self._game == "pacman":
            view["pacman"] = tuple(view["pacman"])
            for key in ("ghosts", "flags"):
                view[key] = [tuple(cell) for cell in view[key]]
        return view

    def metrics(self, seat: int = 0) -> dict[str, float]:
        """The figures that a report would give if the game ended now."""
        return dict(self._describe("metrics", seat))

    def total_reward(self, seat: int = 0) -> float:
        """The sum of the rewards that an environment would have given so far."""
        return float(self._describe("reward", seat))

    def outcome(self, seat: int = 0) -> str | None:
        """Once a game between rivals is over: "win", "draw" or "loss"."""
        outcome: str | None = self._describe("outcome", seat)
        return outcome

    def _describe(self, part: str, seat: int) -> Any:
        return json.loads(self._state.describe(part, seat))

    def __copy__(self) -> State:
        return self.copy()

    def __deepcopy__(self, _memo: object) -> State:
        return self.copy()

    def __repr__(self) -> str:
        return self._state.text()


# Both sides of Pacman are told the same board, but for this.
SIDE = {"pacman": {"side": "pacman"}}


def start(
    game: str, options: Json, players: int, seed: int, told: str | None = None
) -> native.State:
    seed = whole("seed", seed, 0, LARGEST_SEED)
    return native.State(json.dumps(setup(game, options)), players, seed, told)


def possible_options(game: str, board: Json) -> list[Json]:
    """The options that may have made a board, which does not name them."""
    if game == "tetris":
        size = {"width": board["width"], "height": board["height"]}
        return [{**size, "pieces": pieces} for pieces in ("course", "standard")]
    return [{"board": "open"}, {"board": "blocks"}] if game == "pacman" else [{}]


def pyrat_json(maze: Any, game_state: Any) -> tuple[Json, Json]:
    """A player's `maze` and `game_state`, as the protocol writes them."""
    passages = maze.as_dict()
    team_of = {name: team for team, names in game_state.teams.items() for name in names}
    players = []
    for name, cell in game_state.player_locations.items():
        mud = game_state.muds[name]
        destination = cell if mud["target"] is None else mud["target"]
        score = game_state.score_per_player[name]
        players.append(
            {"cell": cell, "destination": destination, "wait": mud["count"], "score": score}
        )
    area = maze.get_width() * maze.get_height()
    board = {
        "rules": "current",
        "width": maze.get_width(),
        "height": maze.get_height(),
        "max_turns": 2**32 - 1,
        "players": [{"team": team_of[name]} for name in game_state.player_locations],
        "cells": list(passages),
        "passages": [list(passages.get(cell, {}).items()) for cell in range(area)],
    }
    turn = max(game_state.turn - 1, 0)
    return board, {"turn": turn, "cheese": game_state.cheese, "players": players}


def plain(value: Any) -> Any:
    if isinstance(value, enum.Enum):
        return value.value
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"{value!r} is no action")


encode = json.JSONEncoder(default=plain).encode
