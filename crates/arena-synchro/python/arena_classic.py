"""Runs a contest file as the main program, with arena as the engine behind `play_game`."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from typing import NoReturn

import arena_adapter
import arena_seeds
from arena_adapter import NO_CALL, Json, Player, TurnFunction
from arena_files import PlayerFile, describe

# The engine's limit, which stands for a run with no end.
MOST_GAMES = 100_000_000
FAILED, BAD_INPUT = 1, 2


class Run:
    """The calls of `play_game`. What the command line sets comes before what the file passes."""

    def __init__(self, flags: Json) -> None:
        self.flags = {name: value for name, value in flags.items() if value is not None}
        self.has_played = False

    def play_game(self, function: TurnFunction, seed: int, games: int) -> None:
        self.has_played = True
        games = int(self.flags.get("games", games))
        command = [
            os.environ["ARENA_EXE"],
            *("synchro", "classic", "--engine", "-"),
            f"--seed={self.flags.get('seed', seed)}",
            f"--games={games if 0 <= games <= MOST_GAMES else MOST_GAMES}",
            f"--max-turns={self.flags['max_turns']}",
        ]
        pipe, player = subprocess.PIPE, Player(function)
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:
            assert engine.stdin and engine.stdout
            try:
                for line in engine.stdout:
                    if line.startswith("{"):
                        engine.stdin.write(f"{json.dumps(player.turn(json.loads(line)))}\n")
                        continue
                    print(line, end="", flush=True)
                    if line.startswith("#"):
                        player.start({})
            except BaseException:
                engine.kill()
                raise
        if engine.returncode:
            sys.exit(engine.returncode)


def stop(status: int, cause: str) -> NoReturn:
    sys.stdout.flush()
    print(cause, file=sys.stderr)
    sys.exit(status)


def main(arguments: Json) -> None:
    run = Run(arguments)
    arena_adapter.on_play_game = run.play_game
    arena_seeds.install()
    arena_seeds.reseed(int(arguments["seed"] or 0) % 2**32)
    try:
        file = PlayerFile(arguments["file"])
        file.enter()
        file.run("__main__")
    except (BrokenPipeError, KeyboardInterrupt) as error:
        # A reader that has seen enough, such as `head`, is no failure.
        os._exit(0 if isinstance(error, BrokenPipeError) else 130)
    except Exception as error:  # noqa: BLE001 - whatever it is, its author is to see it.
        stop(FAILED if run.has_played else BAD_INPUT, describe(error))
    if not run.has_played:
        stop(BAD_INPUT, f"{file.path.name}: {NO_CALL}")
