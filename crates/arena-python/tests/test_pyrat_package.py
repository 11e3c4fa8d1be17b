"""A course folder under plain `python`."""

import sys
from pathlib import Path

from conftest import ARENA, run

SCRIPT = """
import multiprocessing
from pyrat import Game, GameMode
from player import MyPlayer

def play(seed):
    game = Game(random_seed=seed, nb_cheese=5, game_mode=GameMode.SIMULATION)
    game.add_player(MyPlayer())
    return game.start()["turns"]

if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(play(1), *pool.map(play, [2]))
"""


def test_a_script_gives_what_it_does_under_the_command():
    run(ARENA, "pyrat", "new", "player.py")
    source = Path("player.py").read_text()
    name = source.split("class ")[1].split("(")[0]
    Path("game.py").write_text(SCRIPT.replace("MyPlayer", name))
    plain = run(sys.executable, "game.py")
    assert len(plain.stdout.split()) == 2, plain.stderr
    assert plain.stdout == run(ARENA, "pyrat", "classic", "game.py").stdout


def test_a_crash_shows_the_players_own_line():
    Path("game.py").write_text("""
from pyrat import *
class Broken(Player):
    def turn(self, maze, game_state):
        return 1 / 0
game = Game(render_mode=RenderMode.NO_RENDERING)
game.add_player(Broken())
game.start()
""")
    done = run(sys.executable, "game.py")
    assert "return 1 / 0" in done.stderr and "Broken crashed" in done.stderr


def test_numbers_of_any_kind_make_the_same_game():
    import numpy as np
    from pyrat import Game

    plain = Game(random_seed=1, maze_width=7, mud_percentage=10.0, mud_range=(2, 4), turn_time=1.0)
    other = Game(
        random_seed=np.uint8(1),
        maze_width=np.int64(7),
        mud_percentage=np.float32(10),
        mud_range=np.array([2, 4]),
        turn_time=1,
    )
    assert plain.maze.as_dict() == other.maze.as_dict()
