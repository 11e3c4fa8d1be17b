"""Writes a finished game as a script that plays it again."""

from __future__ import annotations

import time
from pathlib import Path

from .game_play import Entry, Play
from .maze import Maze

SCRIPT = '''"""A saved game of PyRat. Run this file to play it again."""

from pyrat import Action, FixedPlayer, Game, GameMode, PlayerSkin

if __name__ == "__main__":
    game_config = {{
        "game_mode": GameMode.SEQUENTIAL,
        "fixed_maze": {maze},
        "fixed_cheese": {cheese},
    }}
    player_descriptions = [
{players}    ]

    game = Game(**game_config)
    for entry in player_descriptions:
        player = FixedPlayer(entry["actions"], entry["name"], entry["skin"])
        game.add_player(player, entry["team"], entry["location"])
    print(game.start())
'''


def save(folder: Path, maze: Maze, entries: list[Entry], play: Play) -> None:
    players = ""
    for (player, team, _), (start, *_), words in zip(
        entries, play.first_position["players"], play.answers
    ):
        skin = player.get_skin()
        names = ("NOTHING" if word in ("miss", "error") else word.upper() for word in words)
        actions = ", ".join(f"Action.{name}" for name in names)
        players += (
            f'        {{"name": {player.get_name()!r}, "skin": PlayerSkin.{skin.name}, '
            f'"team": {team!r}, "location": {start}, "actions": [{actions}]}},\n'
        )
    text = SCRIPT.format(maze=maze.as_dict(), cheese=play.first_position["cheese"], players=players)
    folder.mkdir(parents=True, exist_ok=True)
    seconds, micros = divmod(time.time_ns() // 1000, 1_000_000)
    stamp = time.strftime("%Y_%m_%d_%H_%M_%S", time.localtime(seconds))
    (folder / f"{stamp}_{micros:06}.py").write_text(text, encoding="utf-8")
