"""One driver for each generation of player. It turns arena's messages into that player's calls.

`start` takes the protocol's whole `start` message, and `turn` and `end` a view. `turn` returns the
name of a move, or else the `repr` of whatever the player answered.
"""

from __future__ import annotations

import importlib
import time
from _thread import _local
from collections.abc import Callable
from typing import Any, Union

from .enums import Action
from .game_state import GameState
from .maze import maze_of
from .player import Player
from .table import Json, Table

Function = Callable[..., Any]
MOVES = ("nothing", "north", "east", "south", "west")
LETTERS = {"U": "north", "R": "east", "D": "south", "L": "west", "None": "nothing"}


class ClassDriver:
    """Since 2024: a subclass of `Player`."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.found = {"interface": "class", "name": player.get_name()}
        self.durations: list[float] = []
        # Reading the CPU clock is a system call, and only `postprocessing` sees the result.
        self.reads_stats = type(player).postprocessing is not Player.postprocessing

    def start(self, message: Json) -> None:
        self.table = Table(message["board"], self.player.get_name())
        self.player._pyrat_name = self.table.name
        self.maze = maze_of(message["board"])
        self.call(self.player.preprocessing, self.table.state(message["view"], 0))

    def turn(self, view: Json) -> str:
        answer = self.call(self.player.turn, self.table.state(view, view["turn"] + 1))
        return answer._value_ if isinstance(answer, Action) else repr(answer)

    @property
    def thought(self) -> Json | None:
        """What the player shows to whoever is watching: its `arena_note` and its `arena_route`."""
        note, cells = (getattr(self.player, name, None) for name in ("arena_note", "arena_route"))
        if note is None and cells is None:
            return None
        width = self.table.board["width"]
        route = [] if cells is None else [[cell % width, cell // width] for cell in cells]
        return {"note": "" if note is None else str(note), "route": route}

    def end(self, view: Json) -> None:
        if self.reads_stats:
            state = self.table.state(view, view["turn"] + 1)
            self.player.postprocessing(self.maze, state, self.table.stats(view, self.durations))

    def call(self, method: Function, state: GameState) -> Any:
        if not self.reads_stats:
            return method(self.maze, state)
        began = time.process_time()
        try:
            return method(self.maze, state)
        finally:
            self.durations.append(time.process_time() - began)


class FunctionDriver:
    """2023: functions that take the game in pieces, and a `memory`."""

    def __init__(
        self,
        turn: Function,
        preprocessing: Function | None = None,
        postprocessing: Function | None = None,
        as_matrix: bool = False,
    ) -> None:
        self.play, self.before, self.after = turn, preprocessing, postprocessing
        self.found = {"interface": "2023"}
        self.as_matrix = as_matrix
        self.memory = _local()
        self.durations: list[float] = []
        # Importing numpy here keeps it off the player's clock.
        try:
            self.weight: Callable[[int], Any] = importlib.import_module("numpy").int64
        except ModuleNotFoundError:
            if as_matrix:
                raise
            self.weight = int

    def start(self, message: Json) -> None:
        board = message["board"]
        self.table, maze = Table(board), maze_of(board)
        shown = maze.as_numpy_ndarray() if self.as_matrix else self.weighed(maze.as_dict())
        self.fixed = (shown, board["width"], board["height"], self.table.name)
        state = self.table.state(message["view"], 0)
        self.call(self.before or (lambda *_: None), state, ())

    def turn(self, view: Json) -> str:
        state = self.table.state(view, view["turn"] + 1)
        answer = self.call(self.play, state, (state.score_per_player, state.muds))
        return str(answer) if isinstance(answer, str) and answer in MOVES else repr(answer)

    def end(self, view: Json) -> None:
        if self.after:
            state, stats = self.table.state(view, 0), self.table.stats(view, self.durations)
            self.call(self.after, state, (state.score_per_player, state.muds), stats)

    def weighed(self, maze: dict[int, dict[int, int]]) -> dict[int, dict[int, Any]]:
        return {
            cell: {neighbor: self.weight(weight) for neighbor, weight in passages.items()}
            for cell, passages in maze.items()
        }

    def call(self, function: Function, state: GameState, extra: tuple[Any, ...], *last: Any) -> Any:
        known = (*self.fixed, state.teams, state.player_locations, *extra, state.cheese)
        began = time.process_time()
        try:
            return function(*known, list(MOVES), self.memory, *last)
        finally:
            self.durations.append(time.process_time() - began)


class LegacyDriver:
    """Up to 2022: functions over `(x, y)` from the bottom left, with exactly one opponent."""

    def __init__(
        self,
        turn: Function,
        preprocessing: Function | None = None,
        postprocessing: Function | None = None,
    ) -> None:
        self.play, self.before, self.after = turn, preprocessing, postprocessing
        self.found = {"interface": "legacy"}

    def start(self, message: Json) -> None:
        board = self.board = message["board"]
        width, height, passages = board["width"], board["height"], board["passages"]
        points = self.points = [(x, y) for y in reversed(range(height)) for x in range(width)]
        cells = board["cells"]
        if board["rules"] != "legacy" or len(cells) < len(points):
            # Every cell is a key, so a hole is a cell with four walls.
            cells = sorted(range(len(points)), key=points.__getitem__)
        maze = {
            points[cell]: {points[to]: weight for to, weight in passages[cell]} for cell in cells
        }
        self.fixed = (maze, width, height)

        teams = [player["team"] for player in board["players"]]
        self.seat = board["seat"]
        self.rival = next((at for at, team in enumerate(teams) if team != teams[self.seat]), None)
        # A player that has no limit is still told one, since it may think for as long as it is told.
        prep_ms, turn_ms = board.get("told_ms", (2000, 100))
        self.turn_ms = message["turn_ms"] or turn_ms
        if self.before:
            mine, theirs, _, _, cheese = self.position(message["view"])
            self.before(*self.fixed, mine, theirs, cheese, message["prep_ms"] or prep_ms)

    def turn(self, view: Json) -> str:
        answer = self.play(*self.fixed, *self.position(view), self.turn_ms)
        return LETTERS.get(str(answer)) or repr(answer)

    def end(self, view: Json) -> None:
        if self.after and self.board.get("postprocessing"):
            self.after(*self.fixed, *self.position(view), self.turn_ms)

    def position(self, view: Json) -> tuple[Any, ...]:
        points, me = self.points, view["players"][self.seat]
        if self.rival is None:
            theirs, their_score = self.board.get("empty_seat", self.board["width"] - 1), 0
        else:
            rival = view["players"][self.rival]
            theirs, their_score = rival["destination"], rival["score"]
        cheese = [points[cell] for cell in view["cheese"]]
        return points[me["destination"]], points[theirs], me["score"], their_score, cheese


Driver = Union[ClassDriver, FunctionDriver, LegacyDriver]
