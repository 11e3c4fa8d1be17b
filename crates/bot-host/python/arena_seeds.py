"""Makes a game's random numbers follow from its seed, however a player asks for them."""

from __future__ import annotations

import random
import sys
from types import FrameType, ModuleType
from typing import Any

from arena_files import is_library
from arena_imports import after_import

# The modules that have a global generator, and the function that seeds it.
SEEDERS = {"numpy.random": "seed", "torch": "manual_seed"}

game_entropy = random.Random(0)
import_entropy = random.Random(0)
game_seed = 0


def entropy() -> random.Random:
    """Only some games import a library, so what it draws meanwhile must not be the game's."""
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_name == "<module>" and is_library(frame.f_code.co_filename):
            return import_entropy
        frame = frame.f_back
    return game_entropy


def install() -> None:
    """Replaces the system's entropy in `random.Random()` and `numpy.random.default_rng()`."""
    seed = random.Random.seed

    def seed_from_game(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy().getrandbits(64) if a is None else a, version)

    module: Any = random
    module.Random.seed = seed_from_game
    module.seed = module._inst.seed
    # numpy draws through `secrets`, which draws through this.
    module._urandom = lambda count: entropy().randbytes(count)
    # A library that is imported later is seeded as if it had been there all along.
    for name in SEEDERS:
        after_import(name, seed_module)


def reseed(seed: int) -> None:
    global game_seed
    game_seed = seed
    random.seed(seed)
    game_entropy.seed(seed + 2**32)
    for name in SEEDERS:
        if name in sys.modules:
            seed_module(sys.modules[name])


def seed_module(module: ModuleType) -> None:
    seed = getattr(module, SEEDERS.get(module.__name__, ""), None)
    if seed:
        seed(game_seed)
