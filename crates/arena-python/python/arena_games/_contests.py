"""`play`, `evaluate`, `duel`, `tournament`, `tune` and `grade`."""

from __future__ import annotations

import contextlib
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from _arena_games import native

from ._bots import Bot, BotFiles, as_list
from ._checks import LARGEST_SEED, whole_or_none
from ._progress import Listener, in_notebook
from ._results import Replay, Report, Tuned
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


def tune(
    game: str,
    bot: Bot,
    *,
    param: Mapping[str, Any] | Iterable[str] | str = (),
    against: Bot | Iterable[Bot] = None,
    games: int | None = None,
    seed: int | None = None,
    **options: Any,
) -> Tuned:
    """Searches for a bot's best parameters, and tests the gain on new boards.

    `param` gives the parameters to search: `{"depth": (1, 5), "style": ["bold", "shy"]}` has a
    range and a list of choices. By default they are all that have a number as their default.
    `games` is the whole budget. The other keyword arguments are the options of `arena GAME tune`.
    """
    if isinstance(param, Mapping):
        param = [range_text(name, values) for name, values in param.items()]
    with contextlib.closing(BotFiles()) as files, Listener() as listener:
        request = {
            "bot": files.describe(bot),
            "param": [param] if isinstance(param, str) else list(param),
            "journal": take_path(options, "journal"),
            "html": take_path(options, "html"),
            "run": take_run(game, as_list(against), games, seed, options, files),
        }
        return Tuned(native.tune_bot(json.dumps(request), listener))


def grade(
    game: str,
    source: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str],
    against: Bot | Iterable[Bot] = None,
    pass_mark: float | None = None,
    games: int | None = None,
    seed: int | None = None,
    sandbox: bool = True,
    **options: Any,
) -> Report:
    """Grades a folder or a zip of submissions, and writes the grades and the pages into `out`.

    This is `arena GAME class`, whose name Python keeps for itself. The other keyword arguments are
    its options.
    """
    options["sandbox"] = bool(sandbox) and not options.pop("no_sandbox", False)
    with contextlib.closing(BotFiles()) as files, Listener() as listener:
        request = {
            "source": os.fsdecode(source),
            "out": os.fsdecode(out),
            "entry": options.pop("entry", None),
            "roster": take_path(options, "roster"),
            "pass_mark": None if pass_mark is None else float(pass_mark),
            "run": take_run(game, as_list(against), games, seed, options, files),
        }
        return Report(native.grade_class(json.dumps(request), listener))


def range_text(name: str, values: Any) -> str:
    if isinstance(values, tuple) and len(values) == 2 and not isinstance(values[0], (str, bool)):
        return f"{name}={values[0]}..{values[1]}"
    return f"{name}={values if isinstance(values, str) else ','.join(map(str, values))}"


def take_run(
    game: str,
    against: list[Bot],
    games: int | None,
    seed: int | None,
    options: dict[str, Any],
    files: BotFiles,
) -> dict[str, Any]:
    """The options that every contest has. What is left of `options` must be the game's own."""
    ghosts = as_list(options.pop("ghosts", None)) if game == "pacman" else []
    return {
        "against": [files.describe(bot) for bot in against],
        "opponents": [files.describe(bot) for bot in ghosts],
        "games": whole_or_none("games", games, 1, MOST_GAMES),
        "seed": whole_or_none("seed", seed, 0, LARGEST_SEED),
        "threads": whole_or_none("threads", options.pop("threads", None), 1, MOST_THREADS),
        "metric": options.pop("metric", None),
        "setup": setup(game, options),
    }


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
    outputs = ["html", "csv", "ranking_csv" if is_series else "replay"]
    with contextlib.closing(BotFiles()) as files, Listener() as listener:
        request = {
            "format": kind,
            "bots": [files.describe(bot) for bot in bots],
            "advisor": None if advisor is None else files.describe(advisor),
            "sprt": take_sprt(options) if kind == "duel" else None,
            "journal": take_path(options, "journal") if is_series else None,
            "shard": options.pop("shard", None) if is_series else None,
            "show_output": bool(options.pop("show_output", False)),
            "debug": bool(debug),
            # They are played a second time, which only a page is worth.
            "with_replays": in_notebook() or options.get("html") is not None,
            "outputs": {name: take_path(options, name) for name in outputs},
            "run": take_run(game, [], games, seed, options, files),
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
