"""Looks for the nearest cheese afresh at each turn."""

from __future__ import annotations

from pyrat import Action, GameState, Maze, Player

from pyrat_players.planner import route


class Replanner(Player):  # type: ignore[misc]
    def turn(self, maze: Maze, game_state: GameState) -> Action:
        here = game_state.player_locations[self.get_name()]
        return maze.locations_to_action(here, route(maze, here, set(game_state.cheese))[1])
