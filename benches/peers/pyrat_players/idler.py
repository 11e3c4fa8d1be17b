"""Does nothing, so that all the time it takes is the engine's."""

from pyrat import Action, GameState, Maze, Player


class Idler(Player):  # type: ignore[misc]
    def turn(self, maze: Maze, game_state: GameState) -> Action:
        return Action.NOTHING
