"""Follows a shortest route to the nearest cheese, and plans again when it arrives."""

from __future__ import annotations

import heapq

from pyrat import Action, GameState, Maze, Player


class Planner(Player):  # type: ignore[misc]
    def preprocessing(self, maze: Maze, game_state: GameState) -> None:
        self.plan: list[Action] = []

    def turn(self, maze: Maze, game_state: GameState) -> Action:
        if not self.plan:
            here = game_state.player_locations[self.get_name()]
            self.plan = maze.locations_to_actions(route(maze, here, set(game_state.cheese)))
        return self.plan.pop(0)


def route(maze: Maze, start: int, goals: set[int]) -> list[int]:
    queue, settled = [(0, [start])], set()
    while True:
        distance, cells = heapq.heappop(queue)
        cell = cells[-1]
        if cell in goals:
            return cells
        settled.add(cell)
        for neighbor in maze.get_neighbors(cell):
            if neighbor not in settled:
                further = distance + maze.get_weight(cell, neighbor)
                heapq.heappush(queue, (further, [*cells, neighbor]))
