"""One game from start to end: the players answer, and the engine plays their answers."""

from __future__ import annotations

import contextlib
import copy
import time
from typing import NamedTuple

from .engine import ENGINE, Json
from .enums import StartingLocation
from .errors import PyRatException, PyRatPlayerException
from .game_seats import Reply, Seat
from .game_state import GameState
from .player import Player

# How long a player who is still thinking when the game ends is waited for, in seconds.
PATIENCE = 10.0


class Entry(NamedTuple):
    """A player as it was added to a game."""

    player: Player
    team: str
    location: StartingLocation | int


class Play:
    """A game in progress."""

    def __init__(self, entries: list[Entry], opening: Json, continue_on_error: bool) -> None:
        self.names = [entry.player.get_name() for entry in entries]
        self.continue_on_error = continue_on_error
        self.teams: dict[str, list[str]] = {}
        for name, entry in zip(self.names, entries):
            self.teams.setdefault(entry.team, []).append(name)
        seats = [
            (list(self.teams).index(team), getattr(location, "value", location))
            for _, team, location in entries
        ]
        started = ENGINE.ask("start", seats=seats, **opening)
        self.number = started["game"]
        self.first_position = self.position = started["position"]
        # Each seat's answers, without the turns that it spent in mud.
        self.answers: list[list[str]] = [[] for _ in entries]
        self.records: list[Json] = [
            {"score": 0, "preprocessing_duration": None, "turn_durations": [], "team": entry.team}
            for entry in entries
        ]

    def run(self, seats: list[Seat], limits: tuple[float, float] | None) -> Json:
        """Plays to the end, within `limits` for preprocessing and a turn, and gives statistics."""
        self.round(seats, 0, limits and limits[0])
        while not self.position["over"]:
            words = self.round(seats, self.position["turns"] + 1, limits and limits[1])
            for answers, word in zip(self.answers, words):
                if word != "mud":
                    answers.append(word)
            self.position = ENGINE.ask("step", game=self.number, answers=words)

        stats = self.statistics(seats)
        deadline = time.monotonic() + PATIENCE
        free = [seat for seat in seats if not seat.busy_with or seat.collect(deadline)]
        for seat in free:
            seat.ask("postprocessing", self.state(stats["turns"] + 1), copy.deepcopy(stats))
        self.check([(seat, seat.collect(None)) for seat in free])
        return stats

    def round(self, seats: list[Seat], turn: int, limit: float | None) -> list[str]:
        """What each seat does with this turn. It lasts no longer than the slowest answer."""
        in_mud = [count > 0 for _, _, count, _ in self.position["players"]]
        for seat, is_stuck in zip(seats, in_mud):
            if not is_stuck and not seat.busy_with:
                seat.ask("turn" if turn else "preprocessing", self.state(turn))
        deadline = None if limit is None else time.monotonic() + limit
        replies = [seat.collect(deadline) if seat.busy_with else None for seat in seats]
        self.check(list(zip(seats, replies)))

        for record, reply in zip(self.records, replies):
            if reply and reply.cpu_seconds is not None:
                if reply.phase == "turn":
                    record["turn_durations"].append(reply.cpu_seconds)
                else:
                    record["preprocessing_duration"] = reply.cpu_seconds
        return [
            reply.word if reply and reply.phase == "turn" else "mud" if is_stuck else "miss"
            for reply, is_stuck in zip(replies, in_mud)
        ]

    def check(self, replies: list[tuple[Seat, Reply | None]]) -> None:
        for seat, reply in replies:
            if reply and reply.word == "error" and not self.continue_on_error:
                name = seat.player.get_name()
                raise PyRatPlayerException(f"{name} crashed, and continue_on_error is not set")

    def state(self, turn: int) -> GameState:
        state = GameState()
        for name, (cell, target, count, score) in zip(self.names, self.position["players"]):
            state.player_locations[name] = cell
            state.score_per_player[name] = score or 0
            state.muds[name] = {"target": target, "count": count}
        state.teams.update((team, list(names)) for team, names in self.teams.items())
        state.cheese.extend(self.position["cheese"])
        state.turn = turn
        return state

    def statistics(self, seats: list[Seat]) -> Json:
        ends = zip(self.position["players"], self.position["actions"])
        for record, seat, ((*_, score), actions) in zip(self.records, seats, ends):
            # The original counts turn 0 as a miss, but not the turn in which preprocessing ends.
            actions["miss"] += seat.busy_with == "preprocessing"
            record.update(score=score or 0, actions=actions)
        return {"players": dict(zip(self.names, self.records)), "turns": self.position["turns"]}

    def replay(self) -> str:
        """The game so far, as a file for `arena view`."""
        return str(ENGINE.ask("replay", game=self.number, names=self.names)["replay"])

    def close(self) -> None:
        with contextlib.suppress(PyRatException, OSError, ValueError):
            ENGINE.ask("forget", game=self.number)
