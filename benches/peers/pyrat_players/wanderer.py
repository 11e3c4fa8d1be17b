"""Moves at random, as a course's first player does."""

import random

from pyrat import Action, GameState, Maze, Player


class Wanderer(Player):  # type: ignore[misc]
    def preprocessing(self, maze: Maze, game_state: GameState) -> None:
        # Dice of its own make it play the same game in either engine.
        self.dice = random.Random(game_state.cheese[0])

    def turn(self, maze: Maze, game_state: GameState) -> Action:
        here = game_state.player_locations[self.get_name()]
        return maze.locations_to_action(here, self.dice.choice(maze.get_neighbors(here)))
