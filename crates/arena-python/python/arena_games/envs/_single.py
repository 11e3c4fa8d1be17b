"""One game at a time, as Gymnasium's `Env`."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from .._state import State
from ._batch import METADATA, Batch, board_seed, seats_of_one_learner

Observation = NDArray[np.float32]


class Env(gymnasium.Env[Observation, Any], EzPickle):
    """One learner's game. `reset(seed=s)` gives the board of `arena GAME play --seed s`."""

    metadata = METADATA

    def __init__(self, game: str, render_mode: str | None = None, **options: Any) -> None:
        EzPickle.__init__(self, game, render_mode, **options)
        self._batch = Batch(game, seats_of_one_learner(game, options), 1, render_mode, options)
        self._has_begun = False
        self.render_mode = render_mode
        self.observation_space = self._batch.observation_space()
        self.action_space = self._batch.action_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        seed = board_seed(seed, self._has_begun)
        super().reset(seed=seed)
        self._has_begun = True
        self._batch.native.reset([(0, seed)])
        observation, mask = self._batch.native.observe(True)
        if self.render_mode == "human":
            self.render()
        return observation, {"action_mask": mask}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        (observation, mask), reward, terminated, truncated = self._batch.native.step_single(action)
        if self.render_mode == "human":
            self.render()
        return observation, reward, terminated, truncated, {"action_mask": mask}

    def action_masks(self) -> NDArray[np.bool_]:
        """The present mask, as sb3-contrib's `MaskablePPO` asks for it."""
        return self._batch.native.observe(True)[1].astype(np.bool_)

    @property
    def state(self) -> State:
        """A copy of the position, with its metrics, to search from or to show to a bot."""
        return self._batch.state(0)

    def render(self) -> Any:
        return self._batch.render(0)

    def close(self) -> None:
        self._batch.close()
