"""Finds the PyRat player in a file, whichever generation of the course it was written for."""

from __future__ import annotations

import re
from types import ModuleType
from typing import Any

import arena_scan
from arena_files import BadSetting, NoPlayer, PlayerFile
from arena_parameters import bind, build, chosen_bot, is_class, unwrapped
from pyrat import Action, GameState, Maze, Player
from pyrat.drivers import MOVES, ClassDriver, Driver, FunctionDriver, LegacyDriver

LEGACY_ARGUMENTS = 9
ASKS_FOR_MATRIX = re.compile(
    r"""^[^#\n]*maze_representation['"]?\s*[:=]\s*['"]matrix""", re.MULTILINE
)


def scan(file: PlayerFile) -> None:
    arena_scan.require(file, "turn", "Player")


def load(file: PlayerFile) -> Driver:
    # The legacy game calls the module `player`. Later files may have a sibling of that name.
    imports_pyrat = any(name.partition(".")[0] == "pyrat" for name in file.code.co_names)
    return driver(file.run("pyrat_player" if imports_pyrat else "player"), file)


def driver(module: ModuleType, file: PlayerFile) -> Driver:
    """The driver for the player in a module that has been run."""
    bot = chosen_bot(file, module)
    if bot is not None:
        return driver_of_bot(bot, file)
    classes = [
        value
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Player)
        and value.__module__ == module.__name__
    ]
    if classes:
        return ClassDriver(build(file, main_class(classes, file.path.stem)))

    return driver_of_functions(module, file)


def driver_of_bot(bot: Any, file: PlayerFile) -> Driver:
    """The driver for a class, an instance or a function that was chosen outright."""
    if is_class(bot):
        bot = build(file, bot)
    elif isinstance(bot, Player) and file.settings:
        raise BadSetting("a player that is already built takes no parameters: give its class")
    if isinstance(bot, Player):
        return ClassDriver(bot)
    turn = getattr(bot, "turn", bot)
    if not callable(turn):
        raise NoPlayer(f"{type(bot).__name__} has no method turn(maze, game_state)")
    if arguments(turn)[0] < LEGACY_ARGUMENTS:
        return ClassDriver(FunctionPlayer(*bind(file, turn, getattr(bot, "preprocessing", None))))
    module = ModuleType("player")
    vars(module).update(turn=turn)
    return driver_of_functions(module, file)


class FunctionPlayer(Player):
    """A player made of `turn(maze, game_state)`, which may answer with an action's name."""

    def __init__(self, turn: Any, preprocessing: Any) -> None:
        super().__init__("player")
        self.choose = turn
        self.prepare = preprocessing

    def preprocessing(self, maze: Maze, game_state: GameState) -> None:
        if self.prepare:
            self.prepare(maze, game_state)

    def turn(self, maze: Maze, game_state: GameState) -> Any:
        answer = self.choose(maze, game_state)
        return Action(answer) if isinstance(answer, str) and answer in MOVES else answer


def driver_of_functions(module: ModuleType, file: PlayerFile) -> Driver:
    turn = getattr(module, "turn", None)
    if not callable(turn):
        raise NoPlayer("it defines neither a subclass of pyrat.Player nor a function called turn")
    before, after = (getattr(module, name, None) for name in ("preprocessing", "postprocessing"))
    required, accepted = arguments(turn)
    turn, before, after = bind(file, turn, before, after)
    if required > LEGACY_ARGUMENTS:
        return FunctionDriver(turn, before, after, bool(ASKS_FOR_MATRIX.search(file.source)))
    if accepted < LEGACY_ARGUMENTS:
        raise NoPlayer(
            f"its turn takes {accepted} argument(s); the legacy game passes 9, and that of 2023 11"
        )
    return LegacyDriver(turn, before, after)


def main_class(classes: list[type[Player]], stem: str) -> type[Player]:
    """The last of those that can be built, with a preference for the one named like the file."""

    def merit(kind: type[Player]) -> tuple[bool, bool, bool]:
        needs_nothing = arguments(kind.__init__)[0] <= 1
        return not kind.__abstractmethods__, needs_nothing, letters(kind.__name__) == letters(stem)

    return max(reversed(classes), key=merit)


def letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


def arguments(function: Any) -> tuple[int, float]:
    """The fewest and the most positional arguments. `inspect` would take longer than a game."""
    function = unwrapped(function)
    code = getattr(function, "__code__", None)
    if code is None:
        return 0, float("inf")
    named = code.co_argcount - hasattr(function, "__self__")
    has_star = code.co_flags & 0x04
    return named - len(function.__defaults__ or ()), float("inf") if has_star else named
