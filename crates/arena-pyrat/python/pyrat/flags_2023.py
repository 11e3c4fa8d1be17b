"""In 2023, each option of `PyRat(...)` is also a flag of the script, which sets its default."""

from __future__ import annotations

import argparse
import sys
from typing import Any

from .game_checks import SEEDS, SHAPE

WHOLE = ("random_seed", *SEEDS, *SHAPE[:2], "nb_cheese", "trace_length")
REAL = (*SHAPE[2:], "preprocessing_time", "turn_time", "gui_speed")
WORDS = ("maze_representation", "render_mode", "game_mode", "save_path")
LITERALS = ("mud_range", "fixed_maze", "fixed_cheese")
SWITCHES = ("save_game", "synchronous", "continue_on_error", "render_simplified", "fullscreen")


def given_flags() -> dict[str, Any]:
    """Other arguments are the script's own, or its test runner's."""
    parser = argparse.ArgumentParser(
        argument_default=argparse.SUPPRESS, add_help=False, allow_abbrev=False
    )
    for names, kind in ((WHOLE, int), (REAL, float), (WORDS + LITERALS, str)):
        for name in names:
            parser.add_argument(f"--{name}", type=kind)
    for name in SWITCHES:
        parser.add_argument(f"--{name}", action="store_true")
    return vars(parser.parse_known_args(sys.argv[1:])[0])
