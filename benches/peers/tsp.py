"""Compares `arena tsp` with fast-tsp and LKH. Run it with `cargo xtask peers tsp`.

Every solver gets one thread and shuffled cities. Our time is the whole command, reading included,
less what starting any process costs; a peer's is its solving call alone, after fast-tsp's matrix
has been made.
"""

from __future__ import annotations

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import fast_tsp
import numpy as np
from elkai import _elkai
from tsp_instances import Instance, library, uniform

COMPARED = ["pcb442", "pr1002", "pr2392", "rl11849"]
TUNED_LKH = "RUNS = 1\nCANDIDATE_SET_TYPE = DELAUNAY\nINITIAL_PERIOD = 100\n"
# The budgets tried on the way to 1%: from a millisecond to 16 seconds.
LADDER = [0.001 * 2 ** (step / 3) for step in range(43)]


class Result(NamedTuple):
    gap: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{self.gap:.3f} / {self.cpu_seconds:.3g}"


# One solver, ready on one shuffled instance. It takes a budget.
Trial = Callable[[float], Result]


def run_arena(arena: Path, instance: Instance, seed: int, seconds: float) -> tuple[Result, float]:
    """The result and the wall time."""
    with tempfile.NamedTemporaryFile("w", suffix=".tsp") as file:
        file.write(instance.text())
        file.flush()
        options = f"--json --threads 1 --seed {seed} --time {seconds}"
        if instance.ends:
            options += f" --start {instance.ends[0] + 1} --end {instance.ends[1] + 1}"
        started = time.perf_counter()
        process = subprocess.Popen(
            [arena, "tsp", file.name, *options.split()], stdout=subprocess.PIPE
        )
        assert process.stdout
        report = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - started
    if status:
        sys.exit(f"arena failed on {instance.name}")
    answer = json.loads(report)
    # On one thread, the command's own clock is never less than the processor time it used itself.
    seconds = min(usage.ru_utime + usage.ru_stime, answer["seconds"])
    return Result(instance.gap([city - 1 for city in answer["tour"]]), seconds), wall


def ours(arena: Path, instance: Instance, seed: int) -> Trial:
    return lambda seconds: run_arena(arena, instance, seed, seconds)[0]


def timed(instance: Instance, solve: Callable[[], list[int]]) -> Result:
    started = time.process_time()
    tour = solve()
    seconds = time.process_time() - started
    return Result(instance.gap(tour), seconds)


def fast(instance: Instance, _seed: int) -> Trial:
    points = np.array(instance.points)
    # It takes 16-bit distances, so a larger map is shrunk.
    scale = min(1.0, 65535 / np.hypot(*np.ptp(points, axis=0)))
    matrix = np.empty((len(instance), len(instance)), dtype=np.uint16)
    for city, point in enumerate(points):
        matrix[city] = np.hypot(*(points - point).T) * scale + 0.5
    return lambda seconds: timed(instance, lambda: fast_tsp.find_tour(matrix, seconds, 1))


def lkh(instance: Instance, seed: int) -> Trial:
    text = instance.text()

    def solve(trials: float) -> list[int]:
        settings = f"{TUNED_LKH}MAX_TRIALS = {trials}\nSEED = {seed}\nPROBLEM_FILE = :stdin:\n"
        return [city - 1 for city in _elkai.solve_problem(settings, text)]

    return lambda trials: timed(instance, lambda: solve(trials))


def middle(trials: list[Trial], budget: float) -> Result:
    results = [trial(budget) for trial in trials]
    return Result(median(r.gap for r in results), median(r.cpu_seconds for r in results))


def to_one_percent(trials: list[Trial]) -> Result | None:
    results = (middle(trials, budget) for budget in LADDER)
    return next((result for result in results if result.gap <= 1), None)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def compare(options: argparse.Namespace, instances: list[Instance]) -> None:
    title = f"% above the optimum / CPU seconds, medians of {options.repeats}"
    heading(title, "instance", "budget", "arena", "peer", "")
    for instance in instances:
        if instance.kind != "EUC_2D" or instance.ends:
            sys.exit(f"{instance.name}: the comparison takes closed EUC_2D instances")
        us, them, helsgaun = (
            [prepare(instance.shuffled(seed), seed) for seed in seeds(options)]
            for prepare in (partial(ours, options.arena), fast, lkh)
        )
        mine, theirs = to_one_percent(us), to_one_percent(them)
        ratio = (
            f"{mine.cpu_seconds / theirs.cpu_seconds:.2f} of its time" if mine and theirs else ""
        )
        row(instance.name, "to 1%", mine or "never", f"fast-tsp {theirs or 'never'}", ratio)
        for seconds in options.seconds or [0.1, 1, 10]:
            mine, theirs = middle(us, seconds), middle(them, seconds)
            row(instance.name, f"{seconds} s", mine, f"fast-tsp {theirs}", verdict(mine, theirs))
        for trials in options.lkh_trials:
            theirs = middle(helsgaun, trials)
            mine = middle(us, theirs.cpu_seconds)
            row(instance.name, f"{trials} LKH trials", mine, f"LKH {theirs}", verdict(mine, theirs))


def verdict(mine: Result, theirs: Result) -> str:
    return "shorter" if mine.gap < theirs.gap else "longer" if mine.gap > theirs.gap else "equal"


def seeds(options: argparse.Namespace) -> range:
    return range(options.seed, options.seed + options.repeats)


def survey(
    options: argparse.Namespace, instances: Iterable[Instance], budget: Callable[[Instance], float]
) -> None:
    title = f"arena alone, medians of {options.repeats}"
    heading(title, "instance", "seconds", "% above the optimum / CPU seconds")
    gaps = []
    for instance in instances:
        seconds = options.seconds[0] if options.seconds else budget(instance)
        trials = [ours(options.arena, instance.shuffled(seed), seed) for seed in seeds(options)]
        result = middle(trials, seconds)
        gaps.append(result.gap)
        row(instance.name, seconds, result)
    print(
        f"\nMean {mean(gaps):.3f}%, worst {max(gaps):.3f}%, {gaps.count(0)} of {len(gaps)} optimal"
    )


def million(options: argparse.Namespace) -> None:
    heading(
        "Uniform points",
        "cities",
        "% above 0.7124 sqrt(nA) / CPU seconds",
        "wall seconds",
        "peak MB",
    )
    seconds = options.seconds[0] if options.seconds else 60
    for seed in seeds(options):
        result, wall = run_arena(options.arena, uniform(options.cities, seed), seed, seconds)
        # An upper bound: a child inherits the peak of the process that starts it.
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        row(options.cities, result, f"{wall:.1f}", f"at most {megabytes:.0f}")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="cargo xtask peers tsp", description=__doc__)
    add = parser.add_argument
    add("--arena", type=Path, required=True, help=argparse.SUPPRESS)
    add("--library", type=Path, required=True, help=argparse.SUPPRESS)
    modes = """compare: beside the peers. gaps: every symmetric instance, for 2 s up to 3,100 cities
        and 10 s above. optima: 30 s on those up to 1,002 cities. million: 60 s on uniform points"""
    add("--mode", choices=["compare", "gaps", "optima", "million"], default="compare", help=modes)
    add("--instances", nargs="+", metavar="NAME", help="only these")
    add("--repeats", type=int, help="default: 5 to compare, otherwise 1")
    add("--seed", type=int, default=1, help="of the first shuffle and run")
    add("--seconds", type=float, nargs="+", help="other budgets than the mode's")
    add("--lkh-trials", type=int, nargs="*", default=[10, 100], help="none skips LKH")
    add("--cities", type=int, default=1_000_000, help="of the mode million")
    options = parser.parse_args()
    options.repeats = options.repeats or (5 if options.mode == "compare" else 1)
    return options


def main() -> None:
    options = parse_options()
    known = {instance.name: instance for instance in library(options.library)}
    if unknown := set(options.instances or []) - set(known):
        sys.exit(f"no instance {', '.join(unknown)}: choose from {', '.join(known)}")
    chosen = [known[name] for name in options.instances or known]
    if options.mode == "compare":
        compare(options, [known[name] for name in options.instances or COMPARED])
    elif options.mode == "gaps":
        survey(options, (i for i in chosen if i.symmetric), lambda i: 2 if len(i) <= 3100 else 10)
    elif options.mode == "optima":
        survey(options, (i for i in chosen if len(i) <= 1002), lambda _: 30)
    else:
        million(options)


if __name__ == "__main__":
    main()
