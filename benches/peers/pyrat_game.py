"""arena beside pyrat-game, with the same player files: are the games the same, and how fast?"""

from __future__ import annotations

import argparse
import csv
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from pyrat import Game, GameMode, RandomMazeAlgorithm, StartingLocation
from pyrat_players.planner import Planner
from pyrat_players.replanner import Replanner
from pyrat_players.wanderer import Wanderer
from pyrat_players.witness import Witness

PLAYERS = Path(__file__).parent / "pyrat_players"
# A player that writes down how long it thought. It is run apart, since the clock costs time too.
STOPWATCH = """
import sys
sys.path.append({folder!r})
from {player.__module__} import {player.__name__} as Base

class Timed(Base):
    def postprocessing(self, maze, game_state, stats):
        own = stats["players"][self.get_name()]
        print(own["preprocessing_duration"] + sum(own["turn_durations"]), file=open("own", "a"))
"""
# Each is the players' teams, arena's options, and the same options for pyrat-game.
SCENARIOS: list[tuple[str, str, dict[str, Any]]] = [
    ("A", "", {}),
    ("AB", "", {}),
    ("AB", "--mud-percentage 60 --cheese 8", {"mud_percentage": 60.0, "nb_cheese": 8}),
    (
        "ABAC",
        "--holes on-side --width 8 --height 7",
        {
            "random_maze_algorithm": RandomMazeAlgorithm.HOLES_ON_SIDE,
            "maze_width": 8,
            "maze_height": 7,
        },
    ),
]


def run(arena: str, command: str, players: list[str], options: str, folder: str = ".") -> None:
    files = [str(PLAYERS / f"{player}.py") for player in players]
    unlimited = ["--prep-ms", "0", "--turn-ms", "0"] if "witness" in players else []
    words = [arena, "pyrat", command, *files, "--python", sys.executable, *unlimited]
    subprocess.run(words + options.split(), check=True, stdout=subprocess.DEVNULL, cwd=folder)


def testimony(play: Callable[[], object], names: list[str]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WITNESS"] = folder
        play()
        # As lists of pairs, so that the order of every dict is compared too.
        return {
            f"{name}, {when}": what
            for name in names
            for when, what in json.loads(Path(folder, name).read_text(), object_pairs_hook=list)
        }


def check(arena: str, seeds: range) -> None:
    for teams, flags, options in SCENARIOS:
        names = [f"p{seat}" for seat in range(len(teams))]
        flags += f" --start random --names {','.join(names)} --teams {','.join(teams)}"
        for seed in seeds:
            game = Game(random_seed=seed, game_mode=GameMode.SIMULATION, **options)
            for name, team in zip(names, teams):
                game.add_player(Witness(name), team, StartingLocation.RANDOM)
            theirs = testimony(game.start, names)
            play = partial(run, arena, "play", ["witness"] * len(names), f"{flags} --seed {seed}")
            ours = testimony(play, names)
            for key in {**theirs, **ours}:
                if ours.get(key) != theirs.get(key):
                    sides = f"arena      {ours.get(key)}\npyrat-game {theirs.get(key)}"
                    sys.exit(f"{flags} --seed {seed}: {key} differs\n{sides}")
    print(f"{len(SCENARIOS) * len(seeds)} games are the same as in pyrat-game, turn for turn")


def cpu_time() -> float:
    usages = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(work: Callable[[], object]) -> dict[str, float]:
    """Seconds on both clocks. CPU time includes child processes, and suffers less from load."""
    wall, cpu = time.perf_counter(), cpu_time()
    work()
    return {"wall": time.perf_counter() - wall, "CPU": cpu_time() - cpu}


def time_turns(arena: str) -> None:
    games, turns = 50, 1000
    options = f"--games {games} --seed 1 --threads 1 --max-turns"
    short, long = (
        timed(partial(run, arena, "eval", ["idler"], f"{options} {limit}"))
        for limit in (1, 1 + turns)
    )
    for clock in long:
        print(f"a turn, {clock}: {(long[clock] - short[clock]) / games / turns * 1e6:.0f} µs")


def own_time(arena: str, player: Any, options: str) -> float:
    """The CPU seconds that arena's games spend inside the player's methods."""
    with tempfile.TemporaryDirectory() as folder:
        source = STOPWATCH.format(folder=str(PLAYERS.parent.resolve()), player=player)
        Path(folder, "timed.py").write_text(source)
        run(arena, "eval", [str(Path(folder, "timed"))], options)
        return sum(map(float, Path(folder, "own").read_text().split()))


def time_games(arena: str, player: Any, games: int, seed: int) -> None:
    """Both play one game at a time. arena's time includes its start; pyrat-game's does not."""
    name, options = player.__name__.lower(), f"--games {games} --seed {seed} --threads 1"
    with tempfile.TemporaryDirectory() as folder:
        ours = timed(partial(run, arena, "eval", [name], f"{options} --csv games.csv", folder))
        rows = list(csv.DictReader(Path(folder, "games.csv").read_text().splitlines()))

    def play_all() -> None:
        for row in rows:
            game = Game(random_seed=int(row["seed"]), game_mode=GameMode.SIMULATION)
            game.add_player(player())
            if game.start()["turns"] != float(row["turns"]):
                sys.exit(f"the games of seed {row['seed']} differ")

    for clock, theirs in timed(play_all).items():
        print(
            f"a game of {name}, {clock}: arena {ours[clock] / games * 1e3:.1f} ms, pyrat-game "
            f"{theirs / games * 1e3:.1f} ms, {theirs / ours[clock]:.1f} times as long"
        )
    turns = sum(float(row["turns"]) for row in rows) / games
    share = own_time(arena, player, options) / ours["CPU"]
    print(f"  {games} games of {turns:.0f} turns; the player takes {share:.0%} of arena's CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arena", required=True)
    parser.add_argument("--check", action="store_true", help="compare the games, and time nothing")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.check:
        check(options.arena, range(options.seed, options.seed + 3))
    else:
        time_turns(options.arena)
        for player in (Planner, Replanner):
            time_games(options.arena, player, options.games, options.seed)
        # A random walk makes for long games.
        time_games(options.arena, Wanderer, max(1, options.games // 10), options.seed)


if __name__ == "__main__":
    main()
