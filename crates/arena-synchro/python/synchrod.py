"""What a contest AI imports: the codes, a few helpers, and `play_game`, in French and English."""

from __future__ import annotations

from collections.abc import Sequence

import arena_adapter

JAUNE, ROUGE, BLEU, VERT, TOUS = YELLOW, RED, BLUE, GREEN, ALL = range(5)
VIDE = VOID = 100
MUR = WALL = 101
PICS = SPIKES = 102
MONSTRE = MONSTER = 107
PIEGE = TRAP = 112
SORTIE = EXIT = 117
ALLER_HAUT = GO_UP = 10
ALLER_DROITE = GO_RIGHT = 11
ALLER_BAS = GO_DOWN = 12
ALLER_GAUCHE = GO_LEFT = 13
ATTAQUER = ATTACK = 14
QUITTER = QUIT = 15
NOUVELLE_PARTIE = NEW_GAME = 20
PIEGE_APPARU = TRAP_APPEARED = 21
PICS_APPARUS = SPIKES_APPEARED = 22

# This order decides between paths of equal length.
_STEPS = ((GO_UP, -16), (GO_DOWN, 16), (GO_LEFT, -1), (GO_RIGHT, 1))
_KEYS = {"8": GO_UP, "6": GO_RIGHT, "2": GO_DOWN, "4": GO_LEFT, "5": ATTACK, "9": QUIT}


def is_a(obj: int, kind: int) -> bool:
    """Whether a cell's code is of this kind, in any colour."""
    return obj == kind if kind in (100, 101) else kind <= obj <= kind + 4


def affects(obj: int, player: int) -> bool:
    """Whether a cell's code is a hazard that harms this player."""
    return SPIKES <= obj < EXIT and (obj - SPIKES) % 5 != player


def pathfind(board: Sequence[int], start: int, end: int) -> list[int] | None:
    """The moves of a shortest path that only walls can block, or None if there is none."""
    paths: dict[int, list[int]] = {start: []}
    queue = [start] if 0 <= start < len(board) else []
    for cell in queue:
        if cell == end:
            return paths[cell]
        for move, offset in _STEPS:
            target = cell + offset
            if 0 <= target < len(board) and board[target] != WALL and target not in paths:
                paths[target] = [*paths[cell], move]
                queue.append(target)
    return None


def input_action() -> int | None:
    """An action typed as on a number pad. The end of input quits."""
    try:
        return _KEYS.get(input().strip())
    except EOFError:
        return QUIT


def play_game(
    turn_function: arena_adapter.TurnFunction,
    blind: bool = False,
    seed: int = 0xC0FFEE,
    maxgames: int = 100,
) -> None:
    """Hands the AI to arena. Nothing is drawn, so `blind` makes no difference."""
    arena_adapter.on_play_game(turn_function, seed, maxgames)


est_un, affecte, calculer_chemin, demander_action = is_a, affects, pathfind, input_action
