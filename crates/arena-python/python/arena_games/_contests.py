"""`play`, `evaluate`, `duel` and `tournament`."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterable
from typing import Any

from _arena_games import native

from ._bots import Bot, BotFiles, as_list
from ._checks import LARGEST_SEED, whole_or_none
from ._progress import Listener, in_notebook
from ._results import Replay, Report
from ._setup import setup

MOST_GAMES = 100_000_000
MOST_THREADS = 1024


def play(
    game: str,
    bots: Bot | Iterable[Bot],
    *,
    seed: int | None = None,
    advisor: Bot = None,
    debug: bool = False,
    **options: Any,
) -> Replay:
    """Plays one game, with a bot in each seat.

    `game` is "pyrat", "tetris", "pacman" or "synchro". A bot is a name such as "greedy", a path, a
    class or a function. `advisor` marks the turns on which that bot would have chosen otherwise,
    and `debug` lifts the clocks so that `breakpoint()` works. The other keyword arguments are the
    options of `arena GAME play`, with `_` for `-`.
    """
    results, replay = run("play", game, as_list(bots), None, seed, options, advisor, debug)
    assert replay
    return Replay(results, replay)


def evaluate(
    game: str,
    bots: Bot | Iterable[Bot],
    *,
    games: int | None = None,
    seed: int | None = None,
    **options: Any,
) -> Report:
    """Plays each bot alone on the same boards, and compares them pair by pair.

    Bots are as for `play`. The other keyword arguments are the options of `arena GAME eval`.
    """
    return Report(run("evaluate", game, as_list(bots), games, seed, options)[0])


def duel(
    game: str,
    first: Bot,
    second: Bot,
    *,
    games: int | None = None,
    seed: int | None = None,
    **options: Any,
) -> Report:
    """Plays two bots head to head, each board from both seats.

    Bots are as for `play`. The other keyword arguments are the options of `arena pyrat duel`.
    """
    return Report(run("duel", game, [first, second], games, seed, options)[0])


def tournament(
    game: str,
    bots: Bot | Iterable[Bot],
    *,
    games: int | None = None,
    seed: int | None = None,
    gauntlet: bool = False,
    **options: Any,
) -> Report:
    """Plays `games` games for every pair of bots, and rates them.

    Bots are as for `play`, and a folder stands for the bots in it. With `gauntlet`, only the first
    meets the others. The other keyword arguments are the options of `arena pyrat tournament`.
    """
    kind = "gauntlet" if gauntlet else "tournament"
    return Report(run(kind, game, as_list(bots), games, seed, options)[0])


def run(
    kind: str,
    game: str,
    bots: list[Bot],
    games: int | None,
    seed: int | None,
    options: dict[str, Any],
    advisor: Bot = None,
    debug: bool = False,
) -> tuple[native.Results, native.Replay | None]:
    """Takes the options that are not the game's own out of `options`, and plays."""
    is_series = kind != "play"
    ghosts = as_list(options.pop("ghosts", None)) if game == "pacman" else []
    outputs = ["html", "csv", "ranking_csv" if is_series else "replay"]
    with contextlib.closing(BotFiles()) as files, Listener() as listener:
        request = {
            "format": kind,
            "bots": [files.describe(bot) for bot in bots],
            "opponents": [files.describe(bot) for bot in ghosts],
            "advisor": None if advisor is None else files.describe(advisor),
            "games": whole_or_none("games", games, 1, MOST_GAMES),
            "seed": whole_or_none("seed", seed, 0, LARGEST_SEED),
            "threads": whole_or_none("threads", options.pop("threads", None), 1, MOST_THREADS),
            "metric": options.pop("metric", None),
            "sprt": take_sprt(options) if kind == "duel" else None,
            "journal": take_path(options, "journal") if is_series else None,
            "shard": options.pop("shard", None) if is_series else None,
            "show_output": bool(options.pop("show_output", False)),
            "debug": bool(debug),
            # They are played a second time, which only a page is worth.
            "with_replays": in_notebook() or options.get("html") is not None,
            "outputs": {name: take_path(options, name) for name in outputs},
            "setup": setup(game, options),
        }
        return native.run_series(json.dumps(request), listener)


def take_path(options: dict[str, Any], name: str) -> str | None:
    path = options.pop(name, None)
    return None if path is None else os.fsdecode(path)


def take_sprt(options: dict[str, Any]) -> list[float] | None:
    if not options.pop("sprt", False):
        return None
    defaults = {"elo0": 0.0, "elo1": 20.0, "alpha": 0.05, "beta": 0.05}
    return [float(options.pop(name, default)) for name, default in defaults.items()]
