"""Wanders by its own dice, and writes down all that it is shown into the folder `WITNESS`."""

from __future__ import annotations

import json
import os
import random
from pathlib import Path
from typing import Any

from pyrat import Action, GameState, Maze, Player


class Witness(Player):  # type: ignore[misc]
    def preprocessing(self, maze: Maze, game_state: GameState) -> None:
        self.dice = random.Random(self.get_name())
        self.visits = dict.fromkeys(maze.get_vertices(), 0)
        self.seen: dict[str, Any] = {
            "size": [maze.get_width(), maze.get_height(), maze.nb_vertices(), maze.nb_edges()],
            "maze": maze.as_dict(),
            "edges": maze.get_edges(),
            "random tree": maze.random_spanning_tree(1).as_dict(),
            "lightest tree": sum(
                maze.get_weight(*edge) for edge in maze.minimum_spanning_tree().get_edges()
            ),
        }
        self.note("preprocessing", game_state)

    def turn(self, maze: Maze, game_state: GameState) -> Action:
        self.note(f"turn {game_state.turn}", game_state)
        if self.dice.random() < 0.1:
            return self.dice.choice(list(Action))
        here = game_state.player_locations[self.get_name()]
        self.visits[here] += 1
        there = min(maze.get_neighbors(here), key=lambda cell: self.visits[cell])
        return maze.locations_to_action(here, there)

    def postprocessing(self, maze: Maze, game_state: GameState, stats: dict[str, Any]) -> None:
        self.note("postprocessing", game_state)
        self.seen["turns"] = stats["turns"]
        for name, own in stats["players"].items():
            self.seen[f"stats of {name}"] = [
                own["team"],
                own["score"],
                sorted(own["actions"].items()),
            ]
        Path(os.environ["WITNESS"], self.get_name()).write_text(json.dumps(self.seen))

    def note(self, when: str, state: GameState) -> None:
        self.seen[when] = [
            [state.turn, state.cheese, state.teams, state.player_locations, state.muds],
            [state.score_per_player, state.get_score_per_team(), state.game_over()],
            [state.get_players(), state.get_opponents(self.get_name())],
        ]
