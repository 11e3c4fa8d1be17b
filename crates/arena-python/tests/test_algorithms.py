import itertools

import arena_games as arena
import numpy as np
import pytest
import scipy.sparse
from scipy.sparse.csgraph import dijkstra


def forms(array):
    """The same numbers in other types and memory orders."""
    kinds = [np.uint8, np.int16, ">i4", np.float16, np.float32, np.longdouble, complex, object]
    yield from (array.astype(kind) for kind in kinds)
    yield np.asfortranarray(array)
    yield np.repeat(array, 2, axis=1)[:, ::2]
    yield array[::-1].copy()[::-1]
    yield array.tolist()


def test_a_tour_is_the_shortest_in_any_form():
    points = np.random.default_rng(1).integers(0, 100, (8, 2))
    matrix = np.linalg.norm(points[:, None] - points, axis=2)
    orders = ([0, *rest] for rest in itertools.permutations(range(1, 8)))
    best = min(matrix[order, np.roll(order, -1)].sum() for order in orders)
    for form in forms(points):
        tour = arena.tsp.solve(points=form)
        assert tour.length == pytest.approx(best)
        assert sorted(tour.stops) == list(range(8))
    assert arena.tsp.solve(matrix=matrix, time=0.1).length == pytest.approx(best)


def test_a_matrix_keeps_its_direction_and_a_path_its_ends():
    one_way = np.array([[0, 1, 9], [9, 0, 1], [1, 9, 0]])
    for form in forms(one_way):
        assert list(arena.tsp.solve(matrix=form).stops) == [0, 1, 2]
    assert list(arena.tsp.solve(matrix=one_way.T).stops) == [0, 2, 1]
    assert list(arena.tsp.solve(matrix=one_way, start=1, open=True).stops) == [1, 2, 0]


@pytest.mark.parametrize(
    ("ends", "length"),
    [
        ({"start": 1}, 6),
        ({"start": 1, "end": 1}, 6),
        ({"start": 1, "open": True}, 4),
        ({"start": 1, "end": 0}, 5),
    ],
)
def test_the_ends_of_a_tour_mean_what_the_commands_flags_do(ends, length):
    tour = arena.tsp.solve([[0, 0], [1, 0], [3, 0]], **ends)
    assert (tour.stops[0], tour.length) == (1, length)


def test_a_grid_has_four_neighbours_or_eight():
    square = np.ones((2, 2))
    assert arena.maze.Grid(square).route((0, 0), (1, 1)).length == 2
    diagonal = arena.maze.Grid(square, neighbours=8).route((0, 0), (1, 1))
    assert diagonal.length == pytest.approx(2**0.5)
    with pytest.raises(ValueError, match="4 or 8"):
        arena.maze.Grid(square, neighbours=6)


def test_routes_are_scipys():
    costs = np.random.default_rng(2).integers(0, 6, (7, 9))
    costs[0, 0] = costs[6, 8] = 1
    cells = np.argwhere(costs > 0)
    are_neighbours = np.abs(cells[:, None] - cells).sum(axis=2) == 1
    expected = dijkstra(are_neighbours * costs[costs > 0])
    for form in forms(costs):
        maze = arena.maze.Maze(form)
        assert np.array_equal(maze.distance_matrix(cells), expected)
    route = maze.route((0, 0), (6, 8))
    assert route.length == expected[0, -1] == costs[tuple(route.cells[1:].T)].sum()
    assert np.array_equal(maze.distances_to((6, 8))[costs > 0], expected[:, -1])
    steps = dijkstra(are_neighbours)[0, -1]
    assert arena.maze.Grid(costs > 0).route((0, 0), (6, 8)).length == steps
    assert arena.maze.Grid([[1, 0, 1]]).route((0, 0), (0, 2)) is None


def test_dense_and_sparse_models_have_the_values_of_a_linear_solve():
    rng = np.random.default_rng(3)
    transitions = rng.multinomial(4, [1 / 6] * 6, (6, 3)) / 4
    rewards = rng.normal(size=(6, 3))
    rewards[2, 1] = -np.inf
    rows = scipy.sparse.csr_matrix(transitions.reshape(18, 6))
    shuffled = rng.permutation(18)
    for model in [
        arena.mdp.Model(np.asfortranarray(transitions, np.float32), rewards),
        arena.mdp.Model(rows, rewards),
        arena.mdp.Model(scipy.sparse.coo_array(rows), rewards),
        arena.mdp.Model([scipy.sparse.csc_array(transitions[:, a]) for a in range(3)], rewards),
        arena.mdp.Model(
            rows[shuffled], rewards.ravel()[shuffled], states=shuffled // 3, actions=shuffled % 3
        ),
    ]:
        solution = model.solve(0.9, method="policy_iteration", tolerance=1e-9)
        chosen = (np.arange(6), solution.policy)
        exact = np.linalg.solve(np.eye(6) - 0.9 * transitions[chosen], rewards[chosen])
        assert solution.values == pytest.approx(exact)
        assert (rewards + 0.9 * transitions @ exact).max(axis=1) == pytest.approx(exact)
        assert model.evaluate_exactly(solution.policy, 0.9) == pytest.approx(exact)
        assert model.q_values(exact, 0.9)[chosen] == pytest.approx(exact)
        assert model.backward_induction(300, 0.9).values[0] == pytest.approx(exact)


def test_the_average_reward_of_a_machine():
    machine = arena.mdp.Model([[[0.9, 0.1], [1, 0]], [[0, 1], [1, 0]]], [[10, -5], [0, -20]])
    assert machine.average_reward().gain == pytest.approx(80 / 11)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: arena.tsp.solve(), "exactly one"),
        (lambda: arena.tsp.solve(np.zeros((3, 3))), "2 columns"),
        (lambda: arena.tsp.solve([[0, np.nan], [1, 1]]), "coordinate"),
        (lambda: arena.tsp.solve([["a", "b"]]), "real numbers"),
        (lambda: arena.tsp.solve([[1j, 0]]), "real numbers"),
        (lambda: arena.tsp.solve(matrix=np.ones((2, 3))), "square|2.*3"),
        (lambda: arena.tsp.solve([[0, 0]], time=-1), "seconds"),
        (lambda: arena.maze.Maze([[1, -1]]), "weight|cost"),
        (lambda: arena.maze.Maze([[1]]).route((0, 0), (0, 1)), r"\(0, 1\), outside"),
        (lambda: arena.mdp.solve([[[0.5]]], [[1]], 0.9), "sum"),
        (lambda: arena.mdp.solve([[[1]]], [[1]], 1.5), "discount"),
        (lambda: arena.mdp.solve([[[1]]], [[1]], 0.5, method="policy"), "policy_iteration"),
        (lambda: arena.mdp.Model(scipy.sparse.eye(3), np.ones((3, 2))), "shape"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        call()
