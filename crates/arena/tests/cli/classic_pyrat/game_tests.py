# mypy: ignore-errors
"""`Game` and the random mazes, as a student's test file would use them."""

import pathlib
import runpy
import sys
import time
import unittest

from pyrat import (
    Action,
    BigHolesRandomMaze,
    FixedPlayer,
    Game,
    GameMode,
    Player,
    PyRat,
    PyRatException,
    PyRatPlayerException,
    RenderMode,
    StartingLocation,
)

# Three cells above three, with mud between 1 and 2.
MAZE = {0: {1: 1, 3: 1}, 1: {0: 1, 2: 3}, 2: {1: 3}, 3: {0: 1, 4: 1}, 4: {3: 1, 5: 1}, 5: {4: 1}}


class Acting(Player):
    def __init__(self, act, name=None):
        super().__init__(name)
        self.act = act

    def turn(self, maze, game_state):
        return self.act(maze, game_state)


def small_game(*players, cheese=(2,), **options):
    options.update(fixed_maze=MAZE, fixed_cheese=list(cheese), render_mode=RenderMode.NO_RENDERING)
    game = Game(**options)
    for player in players:
        game.add_player(player, player.get_name(), 0)
    return game


def counts(stats, name):
    return {word: count for word, count in stats["players"][name]["actions"].items() if count}


def eastward(name="east"):
    return Acting(lambda *_: Action.EAST, name)


class Games(unittest.TestCase):
    def test_every_mode_counts_each_turn_once(self):
        for mode in (GameMode.SEQUENTIAL, GameMode.SYNCHRONOUS, GameMode.MATCH):
            other = FixedPlayer([Action.NORTH, Action.SOUTH], "other")
            # Sleeping these times out would take hours.
            times = {"turn_time": 3600.0, "preprocessing_time": 3600.0}
            stats = small_game(eastward(), other, game_mode=mode, **times).start()
            self.assertEqual((stats["turns"], stats["players"]["east"]["score"]), (4, 1.0))
            self.assertEqual(counts(stats, "east"), {"east": 2, "mud": 2})
            self.assertEqual(counts(stats, "other"), {"wall": 1, "south": 1, "nothing": 2})
            self.assertEqual(len(stats["players"]["east"]["turn_durations"]), 2)

    def test_a_late_answer_is_played_when_it_comes(self):
        slow = Acting(lambda *_: time.sleep(0.2) or Action.EAST)
        stats = small_game(slow, cheese=[1], game_mode=GameMode.MATCH, turn_time=0.01).start()
        self.assertGreater(stats["turns"], 1)
        self.assertEqual(counts(stats, "Acting"), {"east": 1, "miss": stats["turns"] - 1})

    def test_a_crash_ends_the_game_unless_told_otherwise(self):
        for act in (lambda *_: 1 / 0, lambda *_: "north"):
            for mode in (GameMode.SEQUENTIAL, GameMode.SYNCHRONOUS):
                game = small_game(eastward(), Acting(act), game_mode=mode)
                self.assertRaises(PyRatPlayerException, game.start)
                game = small_game(eastward(), Acting(act), game_mode=mode, continue_on_error=True)
                self.assertEqual(counts(game.start(), "Acting"), {"error": 4})

    def test_a_player_that_exits_has_crashed(self):
        game = small_game(Acting(lambda *_: sys.exit()), game_mode=GameMode.SYNCHRONOUS)
        self.assertRaises(PyRatPlayerException, game.start)

    def test_reset(self):
        game = small_game(eastward())
        game.start()
        self.assertRaises(PyRatException, game.start)
        game.reset()
        self.assertEqual(game.start()["turns"], 4)
        game.reset(keep_players=False)
        self.assertRaises(PyRatException, game.start)
        for options, same, is_kept in (
            ({}, True, 1),
            ({}, False, 0),
            ({"random_seed": 0}, False, 1),
        ):
            game = Game(**options)
            before = game.maze.as_dict()
            game.reset(same=same)
            self.assertEqual(game.maze.as_dict() == before, is_kept)

    def test_a_saved_game_plays_again(self):
        small_game(eastward("it's"), save_game=True, save_path="saved").start()
        (file,) = pathlib.Path("saved").iterdir()
        game = runpy.run_path(str(file), run_name="__main__")["game"]
        self.assertEqual(game.maze.as_dict(), MAZE)
        self.assertIn("[Action.EAST, Action.EAST]", file.read_text())

    def test_games_nest(self):
        def try_one(*_):
            return Action.EAST if small_game(eastward()).start()["turns"] == 4 else None

        for mode in (GameMode.SEQUENTIAL, GameMode.SYNCHRONOUS):
            self.assertEqual(small_game(Acting(try_one), game_mode=mode).start()["turns"], 4)

    def test_2023_stops_once_the_leader_is_safe(self):
        moves = {"a": "east", "b": "nothing", "c": "nothing"}
        players = [
            {"name": name, "team": name, "location": 3, "turn_function": lambda *a: moves[a[3]]}
            for name in moves
        ]
        game = PyRat(players, fixed_maze=MAZE, fixed_cheese=[4, 5, 2], synchronous=True)
        self.assertEqual(game.start()["turns"], 2)

    def test_bad_arguments(self):
        for options in (
            {"mud_percentage": "20"},
            {"wall_percentage": 101.0},
            {"maze_width": 251},
            {"random_seed": -1},
            {"random_seed": 1, "random_seed_maze": 1},
            {"fixed_maze": MAZE, "maze_width": 3},
            {"fixed_cheese": [1], "nb_cheese": 1},
            {"game_mode": GameMode.SIMULATION, "turn_time": 0.0},
            {"render_mode": RenderMode.ASCII, "fullscreen": True},
            {"mud_range": (1, 3)},
        ):
            with self.subTest(options):
                self.assertRaises(PyRatException, Game, **options)

    def test_bad_players(self):
        game = small_game()
        self.assertRaises(PyRatException, game.add_player, eastward(), "", StartingLocation.SAME)
        self.assertRaises(PyRatException, game.add_player, eastward(), "", 6)
        game.add_player(eastward(), "", 2)
        self.assertRaises(PyRatException, game.add_player, eastward())
        self.assertRaisesRegex(PyRatException, "starts on the cheese", game.start)

    def test_a_seed_gives_the_originals_maze(self):
        maze = BigHolesRandomMaze(80.0, 60.0, 20.0, (4, 9), 42, 3, 3)
        expected = "{1: {2: 1, 4: 1}, 2: {1: 1}, 3: {4: 1, 6: 4}, 4: {1: 1, 3: 1, 7: 1}, 6: {7: 1, 3: 4}, 7: {6: 1, 8: 1, 4: 1}, 8: {7: 1}}"
        self.assertEqual(repr(maze.as_dict()), expected)


if __name__ == "__main__":
    unittest.main()
