"""Compares finite-mdp with QuantEcon's DiscreteDP. Run it with `cargo xtask peers mdp`.

Both get one thread and the same sparse rows of the simplified Tetris model. They take turns, and
each time is the least of its rounds. QuantEcon is compiled by a solve that is not timed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from quantecon.markov import DiscreteDP
from scipy.sparse import csr_matrix

REQUIRED_RATIO = 2.0


class Run(NamedTuple):
    build_seconds: float
    solve_seconds: float
    values: NDArray[np.float64]


def ours(options: argparse.Namespace, folder: Path) -> dict[str, Run]:
    """Also leaves the model's rows in the folder."""
    settings = [str(options.size), str(options.discount), str(options.tolerance)]
    report = subprocess.check_output([options.solver, folder, *settings], text=True)
    return {
        method: Run(float(build), float(solve), np.fromfile(folder / method, "<f8"))
        for method, build, solve in map(str.split, report.splitlines())
    }


def theirs(options: argparse.Namespace, folder: Path) -> dict[str, Run]:
    states, actions, starts, successors = (
        np.fromfile(folder / name, "<i8") for name in ["states", "actions", "starts", "next"]
    )
    rewards = np.fromfile(folder / "rewards", "<f8")
    matrix = csr_matrix((np.fromfile(folder / "probabilities", "<f8"), successors, starts))
    methods = ["value_iteration", "modified_policy_iteration"]
    runs = {}
    for method in methods + ["policy_iteration"] * options.policy_iteration:
        started = time.perf_counter()
        problem = DiscreteDP(rewards, matrix, options.discount, states, actions)
        built = time.perf_counter()
        # Its values are within half of epsilon.
        result = problem.solve(method, epsilon=2 * options.tolerance, max_iter=100_000)
        runs[method] = Run(built - started, time.perf_counter() - built, result.v)
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--solver", type=Path, required=True, help="the sparse_rows example")
    parser.add_argument("--size", type=int, choices=[4, 5], default=5)
    parser.add_argument("--discount", type=float, default=0.99)
    parser.add_argument("--tolerance", type=float, default=1e-6)
    parser.add_argument("--rounds", type=int, choices=range(1, 21), default=5, metavar="N")
    parser.add_argument(
        "--policy-iteration", action="store_true", help="time QuantEcon's too, which factorises"
    )
    options = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    runs: defaultdict[tuple[str, str], list[Run]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        reference = ours(options, folder)["value_iteration"].values
        theirs(options, folder)
        for _ in range(options.rounds):
            for library, solve_all in [("finite-mdp", ours), ("QuantEcon", theirs)]:
                for method, run in solve_all(options, folder).items():
                    runs[library, method].append(run)

    print(f"{'library':12}{'method':28}{'build s':>9}{'solve s':>9}{'difference':>12}")
    solving: defaultdict[str, list[float]] = defaultdict(list)
    in_all: defaultdict[str, list[float]] = defaultdict(list)
    for (library, method), rounds in runs.items():
        build = min(run.build_seconds for run in rounds)
        solve = min(run.solve_seconds for run in rounds)
        difference = max(np.abs(run.values - reference).max() for run in rounds)
        print(f"{library:12}{method:28}{build:9.3f}{solve:9.3f}{difference:12.1e}")
        if not difference <= 2 * options.tolerance:
            sys.exit("the values disagree")
        solving[library].append(solve)
        in_all[library].append(build + solve)

    ratio = min(solving["QuantEcon"]) / min(solving["finite-mdp"])
    with_building = min(in_all["QuantEcon"]) / min(in_all["finite-mdp"])
    print(f"Best against best: {ratio:.1f} times as fast, or {with_building:.1f} with building.")
    if ratio < REQUIRED_RATIO:
        sys.exit(f"finite-mdp should solve at least {REQUIRED_RATIO:g} times as fast")


if __name__ == "__main__":
    main()
