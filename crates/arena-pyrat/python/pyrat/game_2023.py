"""`PyRat(players, **options)`: how a file of 2023 starts a game."""

from __future__ import annotations

import ast
import sys
from typing import Any

from .drivers import MOVES, FunctionDriver
from .engine import Json
from .enums import Action, GameMode, PlayerSkin, RenderMode, StartingLocation
from .errors import PyRatException, PyRatPlayerException
from .flags_2023 import LITERALS, given_flags
from .game import Game
from .game_checks import EXCLUSIONS, require
from .game_state import GameState
from .maze import Maze
from .player import Player

# That year's game takes these whatever the render mode.
DISPLAY_OPTIONS = ("gui_speed", "trace_length", "fullscreen", "render_simplified")
MODES = {
    "standard": GameMode.MATCH,
    "synchronous": GameMode.SYNCHRONOUS,
    "sequential": GameMode.SEQUENTIAL,
}


class FunctionPlayer(Player):
    """A player made of the functions in a description."""

    def __init__(self, description: Json, as_matrix: bool) -> None:
        has_keys = isinstance(description, dict) and {"name", "turn_function"} <= set(description)
        require(has_keys, "each player must be a dict with a name and a turn_function")
        skins = {skin.value: skin for skin in PlayerSkin}
        super().__init__(description["name"], skins.get(description.get("skin", "rat")))
        before, after = (description.get(f"{when}processing_function") for when in ("pre", "post"))
        self.driver = FunctionDriver(description["turn_function"], before, after, as_matrix)

    def preprocessing(self, maze: Maze, game_state: GameState) -> None:
        driver = self.driver
        shown = maze.as_numpy_ndarray() if driver.as_matrix else driver.weighed(maze.as_dict())
        driver.fixed = (shown, maze.get_width(), maze.get_height(), self.get_name())
        if driver.before:
            driver.call(driver.before, game_state, ())

    def turn(self, maze: Maze, game_state: GameState) -> Action:
        scores_and_muds = (game_state.score_per_player, game_state.muds)
        answer = self.driver.call(self.driver.play, game_state, scores_and_muds)
        if not (isinstance(answer, str) and answer in MOVES):
            raise ValueError(f"turn must return one of {', '.join(MOVES)}, not {answer!r:.100}")
        return Action(answer)

    def postprocessing(self, maze: Maze, game_state: GameState, stats: Json) -> None:
        if self.driver.after:
            scores_and_muds = (game_state.score_per_player, game_state.muds)
            self.driver.call(self.driver.after, game_state, scores_and_muds, stats)


def literal(name: str, value: Any) -> Any:
    """A list or a dict may be given as its text."""
    try:
        return ast.literal_eval(value) if isinstance(value, str) else value
    except (SyntaxError, ValueError):
        raise PyRatException(f"{name} is no Python literal: {value!r:.100}") from None


class PyRat(Game):
    """A game between players that are given as dicts, with options in plain words."""

    _leader_ends = True

    def __init__(self, players: list[Json], **given: Any) -> None:
        options = {
            name: literal(name, value) if name in LITERALS else value
            for name, value in {**given_flags(), **given}.items()
            if name not in DISPLAY_OPTIONS
        }
        maze_representation = options.pop("maze_representation", "dictionary")
        is_known = maze_representation in ("dictionary", "matrix")
        require(is_known, "maze_representation must be 'dictionary' or 'matrix'")
        render_mode = RenderMode(options.pop("render_mode", "gui"))
        usual_mode = "synchronous" if options.pop("synchronous", False) else "standard"
        mode = options.pop("game_mode", usual_mode)
        require(mode in MODES, f"game_mode must be one of {', '.join(MODES)}, not {mode!r}")
        # Where later versions refuse two options together, here the broader one wins.
        for name, others in EXCLUSIONS.items():
            if options.get(name) is not None:
                options.update(dict.fromkeys(others))
        super().__init__(render_mode=render_mode, game_mode=MODES[mode], **options)
        for description in players:
            player = FunctionPlayer(description, maze_representation == "matrix")
            place = description.get("location", "center")
            location = StartingLocation(place) if isinstance(place, str) else place
            if location is StartingLocation.SAME and not self.get_players():
                location = StartingLocation.CENTER
            self.add_player(player, description.get("team", ""), location)

    def start(self) -> Json:
        """The statistics, which are empty if a player's crash stopped the game."""
        try:
            return super().start()
        except PyRatPlayerException as error:
            print(error, file=sys.stderr)
            return {}
