"""TSPLIB instances, read and scored without any of the solvers under test."""

from __future__ import annotations

import math
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Instance:
    """Cities are counted from 0. Explicit instances have a matrix, and the others points."""

    name: str
    kind: str
    optimum: float
    points: list[tuple[float, float]]
    matrix: list[list[int]]
    symmetric: bool = True
    ends: tuple[int, int] | None = None

    def __len__(self) -> int:
        return len(self.points or self.matrix)

    def distance(self, a: int, b: int) -> int:
        if self.matrix:
            return self.matrix[a][b]
        (ax, ay), (bx, by) = self.points[a], self.points[b]
        square = (ax - bx) ** 2 + (ay - by) ** 2
        if self.kind == "GEO":
            ax, ay, bx, by = map(radians, (ax, ay, bx, by))
            across = math.cos(ay - by)
            cosine = ((1 + across) * math.cos(ax - bx) - (1 - across) * math.cos(ax + bx)) / 2
            return int(6378.388 * math.acos(min(cosine, 1)) + 1)
        if self.kind == "EUC_2D":
            return int(math.sqrt(square) + 0.5)
        return math.ceil(math.sqrt(square / {"CEIL_2D": 1, "ATT": 10}[self.kind]))

    def gap(self, tour: list[int]) -> float:
        """How far a tour is above the optimum, in percent."""
        if sorted(tour) != list(range(len(self))):
            raise ValueError(f"{self.name}: the tour does not visit every city once")
        if self.ends and (tour[0], tour[-1]) != self.ends:
            raise ValueError(f"{self.name}: the path has the wrong ends")
        following = tour[1:] if self.ends else tour[1:] + tour[:1]
        return 100 * (sum(map(self.distance, tour, following)) / self.optimum - 1)

    def shuffled(self, seed: int) -> Instance:
        """Some files list their cities in a good order, which would flatter a solver."""
        order = random.Random(seed).sample(range(len(self)), len(self))
        return replace(
            self,
            points=[self.points[a] for a in order] if self.points else [],
            matrix=[[self.matrix[a][b] for b in order] for a in order] if self.matrix else [],
            ends=(order.index(self.ends[0]), order.index(self.ends[1])) if self.ends else None,
        )

    def text(self) -> str:
        lines = [
            f"TYPE : {'TSP' if self.symmetric else 'ATSP'}",
            f"DIMENSION : {len(self)}",
            f"EDGE_WEIGHT_TYPE : {self.kind}",
        ]
        if self.matrix:
            lines += ["EDGE_WEIGHT_FORMAT : FULL_MATRIX", "EDGE_WEIGHT_SECTION"]
            lines += [" ".join(map(str, row)) for row in self.matrix]
        else:
            lines += ["NODE_COORD_SECTION"]
            lines += [f"{city} {x} {y}" for city, (x, y) in enumerate(self.points, 1)]
        return "\n".join([*lines, "EOF\n"])


def radians(degrees_minutes: float) -> float:
    degrees = math.trunc(degrees_minutes)
    return 3.141592 * (degrees + 5 * (degrees_minutes - degrees) / 3) / 180


def read(path: Path, optimum: int) -> Instance:
    text = path.read_text()
    header = dict(re.findall(r"^(\w+) *: *(\S+)", text, re.MULTILINE))
    sections = dict(re.findall(r"(\w+)_SECTION([-+.\deE\s]*\d)", text))
    cities, kind = int(header["DIMENSION"]), header["EDGE_WEIGHT_TYPE"]
    if kind == "EXPLICIT":
        matrix = unfold(sections["EDGE_WEIGHT"], header["EDGE_WEIGHT_FORMAT"], cities)
        return Instance(path.stem, kind, optimum, [], matrix, symmetric=header["TYPE"] == "TSP")
    numbers = [float(word) for word in sections["NODE_COORD"].split()]
    points = list(zip(numbers[1::3], numbers[2::3], strict=True))
    # The library's one fixed edge joins the ends of a path.
    fixed = [int(word) - 1 for word in sections.get("FIXED_EDGES", "").split()]
    return Instance(
        path.stem, kind, optimum, points, [], ends=(fixed[0], fixed[1]) if fixed else None
    )


def unfold(section: str, layout: str, cities: int) -> list[list[int]]:
    entries = map(int, section.split())
    matrix = [[0] * cities for _ in range(cities)]
    for row in range(cities):
        columns = {
            "FULL_MATRIX": range(cities),
            "UPPER_ROW": range(row + 1, cities),
            "UPPER_DIAG_ROW": range(row, cities),
            "LOWER_DIAG_ROW": range(row + 1),
        }
        for column in columns[layout]:
            matrix[row][column] = next(entries)
            if layout != "FULL_MATRIX":
                matrix[column][row] = matrix[row][column]
    return matrix


def library(folder: Path) -> list[Instance]:
    """The instances that the folder's optima.csv lists."""
    rows = [line.split(",") for line in (folder / "optima.csv").read_text().split()[1:]]
    return [read(next(folder.glob(f"{name}.*tsp")), int(optimum)) for name, optimum in rows]


def uniform(cities: int, seed: int) -> Instance:
    """Random points in a square. The optimum is Johnson and McGeoch's estimate."""
    side, rng = 10_000_000, random.Random(seed)
    points = [(float(rng.randrange(side)), float(rng.randrange(side))) for _ in range(cities)]
    return Instance(f"uniform{cities}", "EUC_2D", 0.7124 * math.sqrt(cities) * side, points, [])
