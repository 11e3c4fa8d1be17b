"""Short tours through points, places or a matrix of distances."""

from __future__ import annotations

import json
import math
from typing import NamedTuple

import numpy as np
from _arena_games import native
from numpy.typing import ArrayLike, NDArray

from ._checks import LARGEST_SEED, floats, whole, whole_or_none
from ._progress import Listener

__all__ = ["Tour", "solve"]


class Tour(NamedTuple):
    """An order in which to visit every city once."""

    # The cities, numbered from 0. A closed tour does not repeat its first at the end.
    stops: NDArray[np.int64]
    length: float
    # Whether it is proved that no tour is shorter.
    is_optimal: bool


def solve(
    points: ArrayLike | None = None,
    *,
    matrix: ArrayLike | None = None,
    lat_lon: ArrayLike | None = None,
    time: float | None = None,
    work: int | None = None,
    seed: int = 0,
    threads: int = 1,
    rounded: bool = False,
    open: bool = False,
    start: int | None = None,
    end: int | None = None,
) -> Tour:
    """The best tour that can be found in `time` seconds, or with a budget of `work`.

    Give `points`, with an x and a y in each row; `lat_lon`, in degrees, for a length in
    kilometres; or a `matrix` of the distances from each row to each column. `rounded` rounds the
    distances between points, as TSPLIB does. Without a `time`, a seed always gives the same tour.

    As in `arena tsp`, the result is a path that does not return if it is `open`, or has an `end`
    other than its `start`. Otherwise it is a closed tour, listed from `start`.
    """
    arrays = {"points": points, "matrix": matrix, "lat_lon": lat_lon}
    given = {kind: values for kind, values in arrays.items() if values is not None}
    if len(given) != 1:
        raise TypeError("give exactly one of points, matrix and lat_lon")
    kind, values = given.popitem()
    array = floats(kind, values, 2)
    if kind != "matrix" and array.shape[1] != 2:
        raise ValueError(f"{kind} must have 2 columns, not {array.shape[1]}")
    if time is not None and not 0 <= time < math.inf:
        raise ValueError(f"time must be a number of seconds, not {time}")
    last = len(array) - 1
    start = whole_or_none("start", start, 0, last)
    end = whole_or_none("end", end, 0, last)
    is_path = open or end not in (None, start)
    request = {
        "kind": kind,
        "rounded": bool(rounded),
        "ends": [start, end] if is_path else None,
        "time": None if time is None else float(time),
        "work": whole_or_none("work", work, 0, LARGEST_SEED),
        "seed": whole("seed", seed, 0, LARGEST_SEED),
        "threads": whole("threads", threads, 1, 1024),
    }
    with Listener() as listener:
        stops, length, is_optimal = native.solve_tsp(array, json.dumps(request), listener)
    if start is not None:
        first = stops.index(start)
        stops = stops[first:] + stops[:first]
    return Tour(np.array(stops, np.int64), length, is_optimal)
