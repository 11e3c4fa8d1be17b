"""What the arguments of a game or a random maze must be. The engine checks their ranges."""

from __future__ import annotations

import math
import numbers
import sys
from typing import Any

from .enums import GameMode, RandomMazeAlgorithm, RenderMode
from .errors import PyRatException

SEEDS = ("random_seed_maze", "random_seed_cheese", "random_seed_players")
SHAPE = ("maze_width", "maze_height", "cell_percentage", "wall_percentage", "mud_percentage")
TYPES: dict[str, type] = {
    **dict.fromkeys(("random_seed", *SEEDS, *SHAPE[:2], "nb_cheese", "trace_length"), int),
    **dict.fromkeys((*SHAPE[2:], "rendering_speed", "preprocessing_time", "turn_time"), float),
    **dict.fromkeys(("render_simplified", "fullscreen", "clear_shell_each_turn"), bool),
    **dict.fromkeys(("save_game", "continue_on_error", "keep_players", "same"), bool),
    **dict.fromkeys(("save_path", "team"), str),
    "fixed_cheese": list,
    "random_maze_algorithm": RandomMazeAlgorithm,
    "render_mode": RenderMode,
    "game_mode": GameMode,
}
EXCLUSIONS = {
    "random_seed": SEEDS,
    "fixed_maze": ("random_seed_maze", "random_maze_algorithm", "mud_range", *SHAPE),
    "fixed_cheese": ("random_seed_cheese", "nb_cheese"),
}


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise PyRatException(complaint)


def is_count(value: Any) -> bool:
    """Whether it is a whole number that the engine can take."""
    return isinstance(value, int) and not isinstance(value, bool) and 0 <= value < sys.maxsize


def plain(value: Any) -> Any:
    """numpy's numbers, alone or in a list, as Python's own."""
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    return value.tolist() if hasattr(value, "tolist") else value


def check_values(**arguments: Any) -> None:
    """Checks each argument by itself. `None` stands for its default."""
    for name, value in arguments.items():
        if value is None or name == "fixed_maze":
            continue
        kind = TYPES.get(name, object)
        value = plain(value)
        is_of_kind = isinstance(value, numbers.Real if kind is float else kind)
        require(is_of_kind, f"{name} must be of type {kind.__name__}, not {value!r}")
        if kind is int:
            require(is_count(value), f"{name} must be from 0 to sys.maxsize - 1, not {value!r}")
        elif kind is float:
            require(0 <= value < math.inf, f"{name} must be finite and not negative, not {value}")
        elif name == "mud_range":
            is_pair = isinstance(value, (tuple, list)) and len(value) == 2
            require(is_pair and all(map(is_count, value)), f"{name} must be two whole numbers")
        elif name == "fixed_cheese":
            require(value and all(map(is_count, value)), f"{name} must list one cell or more")


def check_game(arguments: dict[str, Any]) -> None:
    """Checks a game's arguments, each by itself and then against each other."""
    check_values(**arguments)
    given = {name for name, value in arguments.items() if value is not None}

    def refuse(names: tuple[str, ...], reason: str) -> None:
        clashing = " and ".join(name for name in names if name in given)
        require(not clashing, f"{clashing} cannot be given {reason}")

    for name, others in EXCLUSIONS.items():
        if name in given:
            refuse(others, f"with {name}")
    if arguments["game_mode"] is GameMode.SIMULATION:
        refuse(("render_mode", "preprocessing_time", "turn_time"), "with GameMode.SIMULATION")
    mode = arguments["render_mode"] or RenderMode.GUI
    if mode is not RenderMode.GUI:
        refuse(("trace_length", "fullscreen"), "without RenderMode.GUI")
    if mode not in (RenderMode.ANSI, RenderMode.ASCII):
        refuse(("clear_shell_each_turn",), "without RenderMode.ANSI or RenderMode.ASCII")
    if mode is RenderMode.NO_RENDERING:
        refuse(("rendering_speed",), "with RenderMode.NO_RENDERING")
    require(arguments["rendering_speed"] != 0, "rendering_speed must be above 0")
