"""A PyRat player. It walks to the nearest cheese: make it do better.

Run it through arena, which supplies the `pyrat` package:

    arena pyrat play THIS_FILE.py density --watch
    arena pyrat duel THIS_FILE.py density --games 200

To see what it prints, add --show-output.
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
        `game_state.get_opponents(self.get_name())` names your rivals. The answer is
        `Action.NORTH`, `SOUTH`, `EAST`, `WEST` or `NOTHING`.
        """
        here = game_state.player_locations[self.get_name()]
        distances, first_steps = shortest_routes(maze, here)
        cheese = [cell for cell in game_state.cheese if cell in distances]
        if not cheese:
            return Action.NOTHING
        target = min(cheese, key=lambda cell: distances[cell])
        return maze.locations_to_action(here, first_steps[target]) or Action.NOTHING


def shortest_routes(maze: Maze, start: int) -> tuple[dict[int, int], dict[int, int]]:
    """Each reachable cell's distance, and the first step towards it, by Dijkstra's algorithm."""
    distances: dict[int, int] = {}
    first_steps: dict[int, int] = {}
    # Each entry is a distance, a cell, and the first step of the route that reaches it.
    queue = [(0, start, start)]
    while queue:
        distance, cell, step = heapq.heappop(queue)
        if cell in distances:
            continue
        distances[cell], first_steps[cell] = distance, step
        for neighbor in maze.get_neighbors(cell):
            if neighbor not in distances:
                # A weight is the number of turns that a passage takes: more than 1 is mud.
                further = distance + maze.get_weight(cell, neighbor)
                first = neighbor if cell == start else step
                heapq.heappush(queue, (further, neighbor, first))
    return distances, first_steps
