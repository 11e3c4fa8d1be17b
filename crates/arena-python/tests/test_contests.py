import functools
import json
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import arena_games as arena
import numpy as np
import pytest
from conftest import ARENA, command_json, run, untimed
from pyrat import Action, Player

WANDERER = """
import random
from pyrat import Player

class Wanderer(Player):
    def turn(self, maze, game_state):
        here = game_state.player_locations[self.get_name()]
        return maze.locations_to_action(here, random.choice(maze.get_neighbors(here)))
"""


def defined_in_a_cell(source, name):
    variables = {"__name__": "__main__"}
    exec(source, variables)  # noqa: S102
    return variables[name]


def test_each_contest_gives_the_commands_json():
    for report, arguments in [
        (
            arena.duel("pyrat", "density", "greedy", games=20, seed=1, width=19, mud_range=(2, 3)),
            "pyrat duel density greedy --games 20 --seed 1 --width 19 --mud-range 2-3",
        ),
        (
            arena.duel("pyrat", "greedy", "random", seed=1, sprt=True, elo1=100),
            "pyrat duel greedy random --seed 1 --sprt --elo1 100",
        ),
        (
            arena.evaluate("tetris", ["dt10", "random"], size=np.int8(5), games=50, seed=2),
            "tetris eval dt10 random --size 5 --games 50 --seed 2",
        ),
        (
            arena.evaluate("pacman", "evaluator", ghosts=["chase", "random"], games=9, seed=3),
            "pacman eval evaluator --ghosts chase --ghosts random --games 9 --seed 3",
        ),
        (
            arena.tournament("pyrat", ["greedy", "random", "density"], games=4, seed=1),
            "pyrat tournament greedy random density --games 4 --seed 1",
        ),
        (arena.play("synchro", "greedy", seed=6), "synchro play greedy --seed 6"),
    ]:
        assert untimed(report.to_dict()) == command_json(arguments)


def test_a_class_from_a_cell_plays_as_its_file_does():
    Path("Wanderer.py").write_text(WANDERER)
    report = arena.duel("pyrat", defined_in_a_cell(WANDERER, "Wanderer"), "greedy", games=4, seed=1)
    expected = command_json("pyrat duel Wanderer.py greedy --games 4 --seed 1")
    assert untimed(report.to_dict()) == json.loads(json.dumps(expected).replace(".py", ""))


def test_every_game_takes_functions_classes_and_instances():
    def choose(board, view, index=0):
        return view["moves"][index]

    def ghosts(board, view):
        return [moves[0] for moves in view["moves"]]

    class Chooser:
        def choose(self, board, view):
            return random.choice(view["moves"])

    class Still(Player):
        def turn(self, maze, game_state):
            return Action.NOTHING

    last = functools.partial(choose, index=-1)
    for game, bots, options in [
        ("tetris", [choose, last, Chooser, Chooser()], {"size": 4}),
        ("pacman", [choose], {"ghosts": ghosts}),
        ("synchro", [lambda board, players, events: 14], {"max_turns": 5}),
        ("pyrat", [Still, Still(), lambda maze, game_state: "north"], {"max_turns": 5}),
    ]:
        report = arena.evaluate(game, bots, games=2, seed=1, turn_ms=0, **options).to_dict()
        assert len(report["bots"]) == len(bots)
        for bot in report["bots"]:
            assert not any(bot["faults"].values()), bot
            assert not any(bot.get("opponent", {}).get("faults", {}).values()), bot


def test_a_partial_of_a_class_builds_it_with_those_arguments():
    class Walker(Player):
        def __init__(self, steps=0, *args, **kwargs):
            super().__init__(*args, **kwargs)
            assert steps > 0

        def turn(self, maze, game_state):
            return Action.NOTHING

    class Chooser:
        def __init__(self, index):
            self.index = index

        def choose(self, board, view):
            return view["moves"][self.index]

    walker = functools.partial(Walker, steps=2)
    for game, bot, options in [
        ("pyrat", walker, {"max_turns": 2}),
        ("tetris", functools.partial(Chooser, 0), {"size": 4}),
    ]:
        report = arena.evaluate(game, bot, games=2, seed=1, turn_ms=0, **options).to_dict()
        assert not any(report["bots"][0]["faults"].values()), report
    assert "steps" in arena.tune("pyrat", walker, games=20, max_turns=1).parameters
    with pytest.raises(ValueError, match="already built"):
        arena.tune("pyrat", walker(), param={"steps": (1, 3)}, games=20)


def test_a_bot_that_ends_its_process_costs_only_itself():
    def leaves(board, view):
        import os

        os.abort()

    [bot] = arena.evaluate("tetris", leaves, games=2, seed=1).to_dict()["bots"]
    assert (bot["name"], bot["faults"]["crash"]) == ("leaves", 2)


def test_a_function_resumes_from_a_journal(capsys):
    def choose(board, view):
        return view["moves"][0]

    arena.evaluate("tetris", choose, games=2, seed=1, journal="j.jsonl")
    assert arena.evaluate("tetris", choose, games=4, journal="j.jsonl").to_dict()["games"] == 4
    assert "2 games played, 2 to go" in capsys.readouterr().err


def test_results_show_themselves_and_are_saved():
    replay = arena.play("pyrat", ["random", "greedy"], seed=6, advisor="greedy", html="game.html")
    assert "greedy would have chosen otherwise than random" in repr(replay)
    assert replay._repr_html_().startswith("<iframe") and "arena-player" in replay._repr_html_()
    assert Path("game.html").read_text(encoding="utf-8") == replay.to_html()
    replay.save("game.replay")
    assert "seed 6" in run(ARENA, "view", "game.replay").stdout
    report = arena.duel("pyrat", "greedy", "random", games=20, seed=1, csv="games.csv")
    assert "greedy is clearly better" in report._repr_html_()
    assert len(Path("games.csv").read_text().splitlines()) == 41


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: arena.play("pirat", "greedy"), ValueError, "did you mean 'pyrat'"),
        (lambda: arena.play("pyrat", "gredy"), ValueError, "did you mean 'greedy'"),
        (lambda: arena.play("pyrat", "greedy", max_trns=3), ValueError, "mean 'max_turns'"),
        (lambda: arena.play("pyrat", "greedy", width="wide"), ValueError, "'wide' for '--width"),
        (lambda: arena.play("pyrat", "greedy", width=10**6), ValueError, "250"),
        (lambda: arena.play("pyrat", "greedy", seed=-1), ValueError, "seed must be from 0"),
        (lambda: arena.play("pyrat", []), ValueError, "at least one bot"),
        (lambda: arena.play("pyrat", 3), TypeError, "a bot is a name"),
        (lambda: arena.play("pyrat", Path("none.py")), ValueError, "cannot read none.py"),
        (lambda: arena.evaluate("tetris", "dt10", games=1.5), TypeError, "games must be a whole"),
        (lambda: arena.duel("tetris", "dt10", "random"), ValueError, "for one bot"),
        (lambda: arena.play("tetris", "random", html=__file__), ValueError, "left as it is"),
        (
            lambda: arena.play("tetris", functools.partial(max, threading.Lock())),
            TypeError,
            "cannot be sent to its own process",
        ),
    ],
)
def test_bad_input_names_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


@pytest.mark.parametrize(
    "call",
    [
        "arena.duel('pyrat', 'champion', 'champion', games=10**8)",
        "arena.tsp.solve(numpy.random.rand(5000, 2), time=1000)",
        "arena.mdp.solve(numpy.eye(2000)[:, None], numpy.ones((2000, 1)), 1 - 1e-7, tolerance=1)",
    ],
)
def test_other_threads_run_during_long_work_and_ctrl_c_stops_it(call):
    script = f"""
import signal, threading, numpy, arena_games as arena
# A job that a shell starts in the background ignores Ctrl-C.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, print, ["running"], {{"flush": True}}).start()
try:
    {call}
except KeyboardInterrupt:
    print(arena.play("tetris", "random", seed=1).to_dict()["games"])
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as python:
        try:
            assert python.stdout.readline() == b"running\n"
            python.send_signal(signal.SIGINT)
            assert python.communicate(timeout=60)[0] == b"1\n"
        finally:
            python.kill()


def test_a_breakpoint_stops_at_pythons_own_prompt():
    script = """
import arena_games as arena
def choose(board, view):
    breakpoint()
    return -1
arena.play("tetris", choose, size=5, debug=True)
"""
    done = run(sys.executable, "-c", script, input="p board['width'] * 111\nc\n")
    assert "555" in done.stdout, done.stderr


def test_the_command_fails_as_the_program_does_and_runs_bots_in_this_environment():
    done = run(ARENA, "pyrat", "play", "gredy")
    assert (done.returncode, done.stderr[:7]) == (2, "error: ")
    assert "arena pyrat play" in run(ARENA, "pyrat", "play", "--help").stdout
    Path("bot.py").write_text("import scipy\ndef choose(board, view): return -1")
    assert command_json("tetris play bot.py --seed 1")["games"] == 1


def first_move(board, view, index=0):
    return view["moves"][index]


def test_tune_takes_a_name_or_a_function():
    tuned = arena.tune(
        "tetris", "dellacherie:holes=8", param={"holes": (-20, 10)}, games=3000, seed=1
    )
    assert tuned.gain and tuned.best == f"dellacherie:holes={tuned.parameters['holes']:g}"
    assert "importance" in tuned._repr_html_()
    tuned = arena.tune("pacman", first_move, param={"index": [0, -1]}, games=20, seed=1)
    assert tuned.parameters["index"] in (0, -1) and tuned.to_dict()["games"] <= 20


def test_grade_runs_this_interpreter_in_the_sandbox(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/ann.py").write_text(
        "import numpy\ndef pacman(b, view): return view['moves'][0]"
    )
    grades = arena.grade("pacman", tmp_path / "in", out=tmp_path / "out", games=2, seed=1)
    assert [team["state"] for team in grades.to_dict()["teams"]] == ["played"]
    assert (tmp_path / "out/teams/ann.html").exists()
