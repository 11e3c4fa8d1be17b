"""`python -m arena_games` is the `arena` command."""

from _arena_games.command import main

main()
