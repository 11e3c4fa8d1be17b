"""The choices that players and games name."""

from enum import Enum, EnumMeta
from typing import Any


class NamesItsMembers(EnumMeta):
    """Python's own complaint about `Action.UP` is just `UP`."""

    def __getattr__(cls, name: str) -> Any:
        members = vars(cls).get("_member_map_", {})
        if name not in members:
            raise AttributeError(f"{cls.__name__} has no {name}, only {', '.join(members)}")
        return members[name]


class Action(Enum, metaclass=NamesItsMembers):
    NOTHING = "nothing"
    NORTH = "north"
    SOUTH = "south"
    EAST = "east"
    WEST = "west"


class PlayerSkin(Enum):
    RAT = "rat"
    PYTHON = "python"
    GHOST = "ghost"
    MARIO = "mario"


class RenderMode(Enum):
    GUI = "gui"
    ANSI = "ansi"
    ASCII = "ascii"
    NO_RENDERING = "no_rendering"


class GameMode(Enum):
    MATCH = "match"
    SYNCHRONOUS = "synchronous"
    SEQUENTIAL = "sequential"
    SIMULATION = "simulation"
    # What early releases of version 5 call MATCH.
    STANDARD = MATCH


class StartingLocation(Enum):
    CENTER = "center"
    TOP_LEFT = "top_left"
    TOP_RIGHT = "top_right"
    BOTTOM_LEFT = "bottom_left"
    BOTTOM_RIGHT = "bottom_right"
    RANDOM = "random"
    SAME = "same"


class RandomMazeAlgorithm(Enum):
    HOLES_ON_SIDE = "holes_on_side"
    UNIFORM_HOLES = "uniform_holes"
    BIG_HOLES = "big_holes"
