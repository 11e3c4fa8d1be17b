"""A PyRat player. It walks to the nearest cheese: make it do better.

Try it:  arena pyrat duel THIS_FILE.py greedy-each-turn --games 200
"""

from __future__ import annotations

import heapq

from pyrat import Action, GameState, Maze, Player


class MyPlayer(Player):
    def preprocessing(self, maze: Maze, game_state: GameState) -> None:
        """Called once, with 3 seconds to plan. Keep what you work out in `self`."""

    def turn(self, maze: Maze, game_state: GameState) -> Action:
        """Called at each turn, with 100 milliseconds to choose. In mud you are not asked.

        Cells are numbers. `game_state` also has `score_per_player`, `muds` and `turn`, and
        `game_state.get_opponents(self.get_name())` names your rivals.
        """
        here = game_state.player_locations[self.get_name()]
        step = first_step(maze, here, set(game_state.cheese))
        return maze.locations_to_action(here, step) or Action.NOTHING


def first_step(maze: Maze, start: int, goals: set[int]) -> int:
    """The next cell on a shortest route to the nearest goal, by Dijkstra's algorithm."""
    # Each entry is a distance, a cell, and the first step of the route that reaches it.
    queue = [(0, start, start)]
    settled = set()
    while queue:
        distance, cell, step = heapq.heappop(queue)
        if cell in goals:
            return step
        if cell in settled:
            continue
        settled.add(cell)
        for neighbor in maze.get_neighbors(cell):
            # A weight is the number of turns that a passage takes: more than 1 is mud.
            further = distance + maze.get_weight(cell, neighbor)
            heapq.heappush(queue, (further, neighbor, neighbor if cell == start else step))
    return start
