"""Many games at once, as Gymnasium's `VectorEnv`."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from ._batch import METADATA, Batch, board_seed, seats_of_one_learner


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Games that one call steps in Rust. It gives what Gymnasium's `SyncVectorEnv` would."""

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        seats = seats_of_one_learner(game, options)
        self._batch = Batch(game, seats, num_envs, render_mode, options)
        self._has_begun = False
        self._autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**METADATA, "autoreset_mode": self._autoreset_mode}
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = self._batch.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: Any = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Game `i` has the seed `seed + i`. `options["reset_mask"]` may choose among the games."""
        if seed is None or np.ndim(seed) == 0:
            first = board_seed(seed, self._has_begun)
            super().reset(seed=first)
            seeds = [None if first is None else first + index for index in range(self.num_envs)]
        else:
            seeds = [board_seed(each, self._has_begun) for each in seed]
        chosen = (options or {}).get("reset_mask", [True] * self.num_envs)
        if not len(seeds) == len(chosen) == self.num_envs:
            raise ValueError(f"a list of seeds and a reset_mask need {self.num_envs} entries")
        self._batch.native.reset(
            [(index, seeds[index]) for index in np.flatnonzero(chosen).tolist()]
        )
        self._has_begun = True
        return self._observe()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset before step")
        numbers = np.ravel(actions).astype(np.int64, casting="same_kind")
        restarts = self._autoreset_mode is AutoresetMode.NEXT_STEP
        rewards, terminated, truncated = self._batch.native.step(numbers, restarts)
        observations, info = self._observe()
        if self._autoreset_mode is AutoresetMode.SAME_STEP and (terminated | truncated).any():
            observations, info = self._restart(terminated | truncated, observations, info)
        return observations, rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        return tuple(self._batch.render(episode) for episode in range(self.num_envs))

    def close_extras(self, **_options: Any) -> None:
        self._batch.close()

    def _observe(self) -> tuple[Any, dict[str, Any]]:
        observations, masks = self._batch.native.observe(False)
        return observations, {"action_mask": masks, "_action_mask": np.ones(self.num_envs, bool)}

    def _restart(self, ended: Any, last: Any, last_info: Any) -> tuple[Any, dict[str, Any]]:
        """Begins the games that have ended again, and keeps their last observations in `info`."""
        observations, info = self.reset(options={"reset_mask": ended})
        final = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            final[index] = last[index]
        masks = last_info["action_mask"] * ended[:, None]
        info.update(final_obs=final, _final_obs=ended, _final_info=ended)
        info.update(final_info={"action_mask": masks, "_action_mask": ended})
        return observations, info
