"""Steps a second of our environments and of others. Run it with `cargo xtask peers envs`.

All run on one core, with uniformly random actions that are drawn beforehand. Resets count as time
and not as steps. They take turns, and each figure is the best of its rounds.
"""

import argparse
import os
import time
from collections.abc import Callable
from typing import Any

import arena_games
import envpool
import gymnasium
import numpy as np
import tetris_gymnasium.envs  # noqa: F401 - importing it registers its environment.

BATCH = 256
# Plays for about this many seconds, and gives the steps a second.
Runner = Callable[[float], float]


def timed(play: Callable[[], int]) -> Runner:
    def run(seconds: float) -> float:
        steps = 0
        start = time.perf_counter()
        while time.perf_counter() - start < seconds:
            steps += play()
        return steps / (time.perf_counter() - start)

    return run


def single(name: str, **options: Any) -> Runner:
    env = gymnasium.make(name, **options)
    env.reset(seed=1)
    env.action_space.seed(1)
    actions = [int(env.action_space.sample()) for _ in range(1000)]

    def play() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    return timed(play)


def batched(envs: Any, space: Any, count: int) -> Runner:
    envs.reset()
    space.seed(1)
    actions = [np.array([space.sample() for _ in range(count)]) for _ in range(20)]
    restarts = 0

    def play() -> int:
        nonlocal restarts
        steps = 0
        for batch in actions:
            _, _, terminated, truncated, _ = envs.step(batch)
            # A game that has ended spends the next call on its reset.
            steps += count - restarts
            restarts = int(np.count_nonzero(terminated | truncated))
        return steps

    return timed(play)


def ours(name: str, **options: Any) -> Runner:
    envs = gymnasium.make_vec(name, BATCH, **options)
    return batched(envs, envs.single_action_space, BATCH)


def pooled(name: str, count: int) -> Runner:
    envs = envpool.make_gymnasium(name, num_envs=count, num_threads=1, seed=1)
    return batched(envs, envs.action_space, count)


def parallel(env: Any) -> Runner:
    env.reset(seed=1)
    agents = env.possible_agents
    actions = [{agent: env.action_space(agent).sample() for agent in agents} for _ in range(1000)]

    def play() -> int:
        for action in actions:
            env.step(action)
            if not env.agents:
                env.reset()
        return len(actions)

    return timed(play)


def runners() -> dict[str, Runner]:
    found = {}
    for label, name, options in [
        ("Tetris 5x5", "Tetris-v0", {"size": 5}),
        ("Tetris 10x20", "Tetris-v0", {"width": 10, "height": 20}),
        ("Pacman", "Pacman-v0", {}),
        ("PyRat", "PyRat-v0", {}),
        ("Synchro-donjon", "Synchro-v0", {}),
    ]:
        found[f"arena {label}, one"] = single(f"arena_games:{name}", **options)
        found[f"arena {label}, {BATCH}"] = ours(f"arena_games:{name}", **options)
    found["arena PyRat, PettingZoo"] = parallel(arena_games.envs.pyrat_parallel())
    found["arena Pacman, PettingZoo"] = parallel(arena_games.envs.pacman_parallel())
    found["Tetris-Gymnasium, one"] = single("tetris_gymnasium/Tetris")
    for name in ["Jumanji/Tetris-v0", "Jumanji/PacMan-v1"]:
        found[f"EnvPool {name}, one"] = pooled(name, 1)
        found[f"EnvPool {name}, {BATCH}"] = pooled(name, BATCH)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each figure in a round")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    all_runners = runners()
    best = dict.fromkeys(all_runners, 0.0)
    for _ in range(arguments.rounds):
        for label, run in all_runners.items():
            best[label] = max(best[label], run(arguments.seconds))
    for label, rate in best.items():
        print(f"{label:36} {rate:12,.0f} steps a second")


if __name__ == "__main__":
    main()
