"""Makes a game's random numbers follow from its seed, however a player asks for them."""

from __future__ import annotations

import importlib.machinery
import random
import sys
from types import ModuleType
from typing import Any

entropy = random.Random(0)
game_seed = 0


def install() -> None:
    """Replaces the system's entropy in `random.Random()` and `numpy.random.default_rng()`."""
    seed = random.Random.seed

    def seed_from_game(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, entropy.getrandbits(64) if a is None else a, version)

    module: Any = random
    module.Random.seed = seed_from_game
    module.seed = module._inst.seed
    # numpy draws through `secrets`, which draws through this.
    module._urandom = entropy.randbytes
    finder: Any = SeedOnImport()
    sys.meta_path.insert(0, finder)


def reseed(seed: int) -> None:
    global game_seed
    game_seed = seed
    random.seed(seed)
    entropy.seed(f"entropy {seed}")
    for name, function in (("numpy.random", "seed"), ("torch", "manual_seed")):
        if hasattr(sys.modules.get(name), function):
            getattr(sys.modules[name], function)(seed)


class SeedOnImport:
    """Seeds numpy's generator when it is first imported, as if it had been there all along."""

    def find_spec(self, name: str, path: Any, *_: Any) -> importlib.machinery.ModuleSpec | None:
        if name != "numpy.random":
            return None
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path)
        if spec:
            run = spec.loader.exec_module

            def run_and_seed(module: ModuleType) -> None:
                state = entropy.getstate()
                run(module)
                entropy.setstate(state)
                module.seed(game_seed)

            spec.loader.exec_module = run_and_seed
        found: importlib.machinery.ModuleSpec | None = spec
        return found
