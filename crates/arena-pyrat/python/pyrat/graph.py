"""A directed, weighted graph that remembers the order of its vertices and edges."""

from __future__ import annotations

import importlib
import random
from collections import deque
from typing import Any

from .errors import BadArgument
from .older import Count, OldProperty

Vertex = Any
Adjacency = dict[Vertex, dict[Vertex, Any]]


class Graph:
    """Vertices are anything hashable. Every list that a method returns is new."""

    vertices = OldProperty("get_vertices")
    edges = OldProperty("get_edges")
    nb_vertices = OldProperty("_count_vertices")
    nb_edges = OldProperty("_count_edges")

    def __init__(self) -> None:
        self._adjacency: Adjacency = {}

    def __str__(self) -> str:
        return "\n".join(f"{vertex}: {edges}" for vertex, edges in self._adjacency.items())

    def add_vertex(self, vertex: Vertex) -> None:
        if vertex in self._adjacency:
            raise BadArgument(f"vertex {vertex!r} is already in the graph")
        self._adjacency[vertex] = {}

    def add_edge(
        self, vertex_1: Vertex, vertex_2: Vertex, weight: Any = 1, symmetric: bool = False
    ) -> None:
        if self.has_edge(vertex_1, vertex_2) or (symmetric and self.has_edge(vertex_2, vertex_1)):
            raise BadArgument(f"an edge already joins {vertex_1!r} and {vertex_2!r}")
        self._adjacency[vertex_1][vertex_2] = weight
        if symmetric:
            self._adjacency[vertex_2][vertex_1] = weight

    def remove_vertex(self, vertex: Vertex) -> None:
        self._edges_from(vertex)
        del self._adjacency[vertex]
        for edges in self._adjacency.values():
            edges.pop(vertex, None)

    def remove_edge(self, vertex_1: Vertex, vertex_2: Vertex, symmetric: bool = False) -> None:
        self.get_weight(vertex_1, vertex_2)
        if symmetric:
            self.get_weight(vertex_2, vertex_1)
            del self._adjacency[vertex_2][vertex_1]
        self._adjacency[vertex_1].pop(vertex_2, None)

    def get_vertices(self) -> list[Vertex]:
        return list(self._adjacency)

    def get_neighbors(self, vertex: Vertex) -> list[Vertex]:
        try:
            return [*self._adjacency[vertex]]
        except KeyError:
            raise BadArgument(f"vertex {vertex!r} is not in the graph") from None

    def get_edges(self) -> list[tuple[Vertex, Vertex]]:
        """An edge that goes both ways is listed once, the way it is first met."""
        found: dict[tuple[Vertex, Vertex], None] = {}
        for vertex, edges in self._adjacency.items():
            for neighbor in edges:
                if (neighbor, vertex) not in found:
                    found[vertex, neighbor] = None
        return list(found)

    def get_weight(self, vertex_1: Vertex, vertex_2: Vertex) -> Any:
        try:
            return self._adjacency[vertex_1][vertex_2]
        except KeyError:
            raise BadArgument(f"no edge leads from {vertex_1!r} to {vertex_2!r}") from None

    def has_edge(self, vertex_1: Vertex, vertex_2: Vertex) -> bool:
        self._edges_from(vertex_2)
        return vertex_2 in self._edges_from(vertex_1)

    def edge_is_symmetric(self, vertex_1: Vertex, vertex_2: Vertex) -> bool:
        self.get_weight(vertex_1, vertex_2)
        return vertex_1 in self._adjacency[vertex_2]

    def is_connected(self) -> bool:
        """Whether it is in one piece, whichever way its edges point."""
        touching = {vertex: set(edges) for vertex, edges in self._adjacency.items()}
        for one, other in self.get_edges():
            touching[other].add(one)
        waiting = self.get_vertices()[:1]
        while waiting:
            waiting += touching.pop(waiting.pop(), ())
        return not touching

    def minimum_spanning_tree(self, random_seed: int | None = None) -> Graph:
        """Kruskal's algorithm. The seed breaks ties."""
        if not self.is_connected():
            raise BadArgument("the graph is not connected")
        edges = self.get_edges()
        random.Random(random_seed).shuffle(edges)
        edges.sort(key=lambda edge: self.get_weight(*edge))
        tree = Graph()
        tree._adjacency = {vertex: {} for vertex in self._adjacency}
        parts = {vertex: [vertex] for vertex in self._adjacency}
        for one, other in edges:
            small, large = sorted((parts[one], parts[other]), key=len)
            if small is not large:
                large += small
                parts.update(dict.fromkeys(small, large))
                self._copy_edge(tree, one, other)
        return tree

    def random_spanning_tree(self, random_seed: int | None = None) -> Graph:
        """Each vertex in a shuffled queue joins the tree by a random edge, or waits its turn."""
        rng = random.Random(random_seed)
        vertices = self.get_vertices()
        rng.shuffle(vertices)
        tree, queue, failures = Graph(), deque(vertices[1:]), 0
        tree._adjacency = {root: {} for root in vertices[:1]}
        while queue:
            vertex = queue.popleft()
            neighbors = self.get_neighbors(vertex)
            rng.shuffle(neighbors)
            joined = [neighbor for neighbor in neighbors if neighbor in tree._adjacency]
            if joined:
                tree.add_vertex(vertex)
                self._copy_edge(tree, vertex, joined[0])
                failures = 0
                continue
            queue.append(vertex)
            failures += 1
            if failures > len(queue):
                raise BadArgument("the graph is not connected")
        return tree

    def as_dict(self) -> Adjacency:
        return dict(self._adjacency)

    def as_numpy_ndarray(self) -> Any:
        return importlib.import_module("numpy").array(self._matrix(), dtype=int)

    def as_torch_tensor(self) -> Any:
        torch = importlib.import_module("torch")
        return torch.tensor(self._matrix(), dtype=torch.int)

    def _matrix(self) -> list[list[Any]]:
        order = self._matrix_order()
        rows = (self._adjacency.get(vertex, {}) for vertex in order)
        return [[row.get(vertex, 0) for vertex in order] for row in rows]

    def _matrix_order(self) -> list[Vertex]:
        return self.get_vertices()

    def _copy_edge(self, tree: Graph, one: Vertex, other: Vertex) -> None:
        weight = self.get_weight(one, other)
        tree.add_edge(one, other, weight, self._adjacency[other].get(one) == weight)

    def _edges_from(self, vertex: Vertex) -> dict[Vertex, Any]:
        if vertex not in self._adjacency:
            raise BadArgument(f"vertex {vertex!r} is not in the graph")
        return self._adjacency[vertex]

    def _count_vertices(self) -> Count:
        return Count(len(self._adjacency))

    def _count_edges(self) -> Count:
        return Count(len(self.get_edges()))
