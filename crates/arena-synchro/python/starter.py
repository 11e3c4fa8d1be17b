"""A Synchro-donjon AI that leads the players out one at a time, and fights what is in the way.

    arena synchro eval FILE.py greedy random
    arena synchro classic FILE.py

The board is 16 columns by 8 rows, and a cell is 16 * row + column.
"""

from synchrod import (
    ATTACK,
    BLUE,
    EXIT,
    GO_DOWN,
    GO_LEFT,
    GO_RIGHT,
    GO_UP,
    GREEN,
    MONSTER,
    QUIT,
    RED,
    YELLOW,
    affects,
    is_a,
    pathfind,
    play_game,
)

# Yellow and blue both leave on the right, so they go first.
ORDER = (YELLOW, BLUE, RED, GREEN)
OFFSETS = {GO_UP: -16, GO_RIGHT: 1, GO_DOWN: 16, GO_LEFT: -1}


def turn(board: list[int], players: list[int], events: list[tuple[int, ...]]) -> int:
    """Picks one action, which all four players take.

    board    the code of each cell
    players  each player's cell, or -1 once it has left
    events   (column, row, kind, _) for a new game, and for each hazard that has just appeared
    """
    inside = [player for player in ORDER if players[player] != -1]
    path = pathfind(board, players[inside[0]], board.index(EXIT + inside[0]))
    if not path:
        return QUIT
    # An attack costs one point and a monster ten. Spikes and traps are left for you to dodge.
    for player in inside:
        ahead = board[players[player] + OFFSETS[path[0]]]
        if is_a(ahead, MONSTER) and affects(ahead, player):
            return ATTACK
    return path[0]


play_game(turn, blind=True)
