"""`Game`: what a script builds, adds players to, and starts."""

from __future__ import annotations

import contextlib
import copy
import random
import sys
from pathlib import Path
from typing import Any

from .engine import Json
from .enums import GameMode, RandomMazeAlgorithm, RenderMode, StartingLocation
from .game_checks import SEEDS, check_game, check_values, is_count, plain, require
from .game_play import Entry, Play
from .game_save import save
from .game_seats import Seat, SeparateSeat
from .maze import Maze, MazeFromDict, MazeFromMatrix
from .player import Player
from .random_mazes import KINDS
from .rendering import has_terminal, show


class Game:
    """A maze, its cheese and its players. An argument left at `None` takes its default below."""

    DEFAULT_RANDOM_SEED = None
    DEFAULT_RANDOM_SEED_MAZE = None
    DEFAULT_RANDOM_SEED_CHEESE = None
    DEFAULT_RANDOM_SEED_PLAYERS = None
    DEFAULT_MAZE_WIDTH = 15
    DEFAULT_MAZE_HEIGHT = 13
    DEFAULT_CELL_PERCENTAGE = 80.0
    DEFAULT_WALL_PERCENTAGE = 60.0
    DEFAULT_MUD_PERCENTAGE = 20.0
    DEFAULT_MUD_RANGE = (4, 9)
    DEFAULT_FIXED_MAZE = None
    DEFAULT_NB_CHEESE = 21
    DEFAULT_FIXED_CHEESE = None
    DEFAULT_RANDOM_MAZE_ALGORITHM = RandomMazeAlgorithm.BIG_HOLES
    DEFAULT_RENDER_MODE = RenderMode.GUI
    DEFAULT_RENDER_SIMPLIFIED = False
    DEFAULT_RENDERING_SPEED = 1.0
    DEFAULT_TRACE_LENGTH = 0
    DEFAULT_FULLSCREEN = False
    DEFAULT_CLEAR_SHELL_EACH_TURN = True
    DEFAULT_SAVE_PATH = "."
    DEFAULT_SAVE_GAME = False
    DEFAULT_PREPROCESSING_TIME = 3.0
    DEFAULT_TURN_TIME = 0.1
    DEFAULT_GAME_MODE_SINGLE_TEAM = GameMode.SEQUENTIAL
    DEFAULT_GAME_MODE_MULTI_TEAM = GameMode.MATCH
    DEFAULT_CONTINUE_ON_ERROR = False

    # Whether play stops once the leader is safe, rather than once the whole ranking is.
    _leader_ends = False

    def __init__(
        self,
        random_seed: int | None = None,
        random_seed_maze: int | None = None,
        random_seed_cheese: int | None = None,
        random_seed_players: int | None = None,
        maze_width: int | None = None,
        maze_height: int | None = None,
        cell_percentage: float | None = None,
        wall_percentage: float | None = None,
        mud_percentage: float | None = None,
        mud_range: tuple[int, int] | None = None,
        fixed_maze: Any = None,
        nb_cheese: int | None = None,
        fixed_cheese: list[int] | None = None,
        random_maze_algorithm: RandomMazeAlgorithm | None = None,
        render_mode: RenderMode | None = None,
        render_simplified: bool | None = None,
        rendering_speed: float | None = None,
        trace_length: int | None = None,
        fullscreen: bool | None = None,
        clear_shell_each_turn: bool | None = None,
        save_path: str | None = None,
        save_game: bool | None = None,
        preprocessing_time: float | None = None,
        turn_time: float | None = None,
        game_mode: GameMode | None = None,
        continue_on_error: bool | None = None,
        *,
        gui_speed: float | None = None,
    ) -> None:
        given = dict(locals())
        del given["self"]
        # The name that `rendering_speed` had in 2024.
        if given.pop("gui_speed") is not None:
            given["rendering_speed"] = gui_speed
        check_game(given)
        given.update((name, plain(value)) for name, value in given.items() if name != "fixed_maze")
        self._options: Json = {
            name: getattr(self, f"DEFAULT_{name.upper()}", None) if value is None else value
            for name, value in given.items()
        }
        if game_mode is GameMode.SIMULATION:
            self._options["render_mode"] = RenderMode.NO_RENDERING
        require(not Path(self._options["save_path"]).is_file(), "save_path must be a folder")
        self._entries: list[Entry] = []
        self._draw_board()
        self._is_spent = False

    def __str__(self) -> str:
        return "Game:" + "".join(f"\n  {name}: {value}" for name, value in self._options.items())

    def get_maze(self) -> Maze:
        return self.maze

    def get_players(self) -> list[Player]:
        return [entry.player for entry in self._entries]

    def add_player(
        self,
        player: Player,
        team: str = "",
        location: StartingLocation | int = StartingLocation.CENTER,
    ) -> None:
        require(isinstance(player, Player), f"{player!r} is not a Player")
        require(isinstance(team, str), f"team must be a string, not {team!r}")
        name, others = player.get_name(), self.get_players()
        require(all(other.get_name() != name for other in others), f"two players are named {name}")
        if isinstance(location, StartingLocation):
            require(others or location is not StartingLocation.SAME, "SAME needs an earlier player")
        else:
            location = plain(location)
            is_cell = is_count(location) and self.maze.i_exists(location)
            require(is_cell, f"{location!r} is neither a StartingLocation nor a cell of the maze")
        self._entries.append(Entry(player, team, location))

    def reset(self, keep_players: bool = True, same: bool = True) -> None:
        """Allows another start. Unless `same`, the seeds that were not given are drawn again."""
        check_values(keep_players=keep_players, same=same)
        if not same:
            self._draw_board()
        if not keep_players:
            self._entries = []
        self._is_spent = False

    def start(self) -> Json:
        """Plays the game and returns its statistics."""
        require(self._entries, "the game has no player: call add_player first")
        require(not self._is_spent, "the game has been played: call reset first")
        self._is_spent = True
        options, mode = self._options, self._mode()
        kind = SeparateSeat if mode in (GameMode.MATCH, GameMode.SYNCHRONOUS) else Seat
        limits = (options["preprocessing_time"], options["turn_time"])

        with contextlib.ExitStack() as stack:
            play = Play(self._entries, self._opening(), options["continue_on_error"])
            stack.callback(play.close)
            seats = [
                stack.enter_context(contextlib.closing(kind(player, copy.deepcopy(self.maze))))
                for player in self.get_players()
            ]
            stats = play.run(seats, limits if mode is GameMode.MATCH else None)
            is_drawn = options["render_mode"] is not RenderMode.NO_RENDERING and has_terminal()
            replay = play.replay() if is_drawn else None
        if options["save_game"]:
            save(Path(options["save_path"]), self.maze, self._entries, play)
        if replay:
            show(replay)
        return stats

    def _mode(self) -> GameMode:
        is_solo = len({entry.team for entry in self._entries}) == 1
        usual = self.DEFAULT_GAME_MODE_SINGLE_TEAM if is_solo else self.DEFAULT_GAME_MODE_MULTI_TEAM
        return self._options["game_mode"] or usual

    def _draw_board(self) -> None:
        options = self._options
        common = options["random_seed"]
        given = (options[name] if common is None else common for name in SEEDS)
        self._seeds = [random.randrange(sys.maxsize) if seed is None else seed for seed in given]

        fixed = options["fixed_maze"]
        if fixed is None:
            shares = (options[f"{part}_percentage"] for part in ("cell", "wall", "mud"))
            size = options["maze_width"], options["maze_height"]
            kind: Any = KINDS[options["random_maze_algorithm"]]
            self.maze: Maze = kind(*shares, options["mud_range"], self._seeds[0], *size)
        elif isinstance(fixed, Maze):
            self.maze = copy.deepcopy(fixed)
        else:
            self.maze = MazeFromDict(fixed) if isinstance(fixed, dict) else MazeFromMatrix(fixed)

    def _opening(self) -> Json:
        maze, options = self.maze, self._options
        cells = [(cell, list(exits.items())) for cell, exits in maze.as_dict().items()]
        return {
            "maze": {"width": maze.get_width(), "height": maze.get_height(), "cells": cells},
            "fixed_cheese": options["fixed_cheese"] or [],
            "nb_cheese": options["nb_cheese"],
            "cheese_seed": self._seeds[1],
            "players_seed": self._seeds[2],
            "leader_ends": self._leader_ends,
        }
