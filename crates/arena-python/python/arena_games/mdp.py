"""Dynamic programming for finite Markov decision processes. A policy has -1 for no action."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from _arena_games import native
from numpy.typing import ArrayLike, NDArray

from ._checks import floats, integers, whole
from ._progress import Listener

__all__ = ["AverageReward", "Model", "Plan", "Solution", "solve"]


class Solution(NamedTuple):
    """The value of each state, and its best action."""

    values: NDArray[np.float64]
    policy: NDArray[np.int64]
    sweeps: int
    # No value is further than this from the truth. Without a discount there may be no bound.
    error_bound: float | None


class Plan(NamedTuple):
    """The values and the best actions for a fixed number of steps, by `[time, state]`."""

    values: NDArray[np.float64]
    policy: NDArray[np.int64]


class AverageReward(NamedTuple):
    """The best reward a step in the long run, and how to earn it."""

    gain: float
    # How much more each state earns in all than state 0.
    relative_values: NDArray[np.float64]
    policy: NDArray[np.int64]


class Model:
    """A problem with `rewards[state, action]`, where minus infinity removes the action.

    `transitions` is an array by `[state, action, next]`, a SciPy sparse matrix with the row
    `state * actions + action`, or a list with one sparse matrix by `[state, next]` for each action.
    If `states` and `actions` name the pair of each row of a sparse matrix, `rewards` has one
    number for each row.
    """

    def __init__(
        self,
        transitions: Any,
        rewards: ArrayLike,
        *,
        states: ArrayLike | None = None,
        actions: ArrayLike | None = None,
    ) -> None:
        if isinstance(transitions, (list, tuple)) and any(map(is_sparse, transitions)):
            transitions = by_state(transitions)
        if is_sparse(rewards):
            rewards = rewards.toarray()  # type: ignore[union-attr]
        if states is not None and actions is not None and is_sparse(transitions):
            pairs = [integers("states", states, 1), integers("actions", actions, 1)]
            self._model = from_rows(transitions, pairs, floats("rewards", rewards, 1))
        elif states is not None or actions is not None:
            raise TypeError("states and actions go together, and with a sparse matrix")
        elif is_sparse(transitions):
            table = floats("rewards", rewards, 2)
            if transitions.shape != (table.size, len(table)):
                wanted = (table.size, len(table))
                raise ValueError(
                    f"transitions must have the shape {wanted}, not {transitions.shape}"
                )
            pairs = list(np.indices(table.shape).reshape(2, -1))
            self._model = from_rows(transitions, pairs, table.ravel())
        else:
            arrays = floats("transitions", transitions, 3), floats("rewards", rewards, 2)
            self._model = native.Model.from_arrays(*arrays)

    def solve(
        self, discount: float, *, method: str = "value_iteration", tolerance: float = 1e-6
    ) -> Solution:
        """The best policy.

        The other methods are "in_place", "policy_iteration" and "modified_policy_iteration".
        """
        with Listener() as listener:
            return Solution(*self._model.solve(discount, method, tolerance, listener))

    def evaluate_exactly(self, policy: ArrayLike, discount: float) -> NDArray[np.float64]:
        """The exact value of each state, given its action."""
        with Listener() as listener:
            return self._model.evaluate(integers("policy", policy, 1).tolist(), discount, listener)

    def q_values(self, values: ArrayLike, discount: float) -> NDArray[np.float64]:
        """The worth of each `[state, action]`, if the next states have these values."""
        return self._model.q_values(floats("values", values, 1).tolist(), discount)

    def backward_induction(
        self, horizon: int, discount: float = 1.0, *, final_values: ArrayLike | None = None
    ) -> Plan:
        """The best way to act for `horizon` steps."""
        steps = whole("horizon", horizon, 0, 2**32)
        final = None if final_values is None else floats("final_values", final_values, 1).tolist()
        with Listener() as listener:
            return Plan(*self._model.backward_induction(steps, discount, final, listener))

    def average_reward(self, *, tolerance: float = 1e-6) -> AverageReward:
        """The policy that earns most in the long run."""
        with Listener() as listener:
            return AverageReward(*self._model.average_reward(tolerance, listener))


def solve(transitions: Any, rewards: ArrayLike, discount: float, **options: Any) -> Solution:
    """Short for `Model(transitions, rewards).solve(discount, **options)`."""
    return Model(transitions, rewards).solve(discount, **options)


def is_sparse(matrix: object) -> bool:
    return hasattr(matrix, "tocsr")


def by_state(matrices: Any) -> Any:
    """One matrix for each action, as one matrix whose rows go state by state."""
    import scipy.sparse

    if len({matrix.shape for matrix in matrices}) > 1:
        raise ValueError("the matrices of transitions must all have the same shape")
    rows = scipy.sparse.vstack(matrices, format="csr")
    return rows[np.arange(rows.shape[0]).reshape(len(matrices), -1).T.ravel()]


def from_rows(
    matrix: Any, pairs: list[NDArray[np.int64]], rewards: NDArray[np.float64]
) -> native.Model:
    states, actions = pairs
    if not len(states) == len(actions) == len(rewards) == matrix.shape[0]:
        raise ValueError("states, actions and rewards must have an entry for each row")
    if (states < 0).any() or (actions < 0).any():
        raise ValueError("states and actions are numbered from 0")
    order = np.lexsort((actions, states))
    order = order[rewards[order] != -np.inf]
    rows = matrix.tocsr()[order]
    rows.sum_duplicates()
    indexes = [states[order], actions[order], rows.indptr, rows.indices]
    return native.Model.from_rows(
        matrix.shape[1],
        [index.astype(np.uintp) for index in indexes],
        floats("transitions", rows.data, 1),
        rewards[order],
    )
