"""Several learners in one game, as PettingZoo's `ParallelEnv`."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
import pettingzoo
from gymnasium.utils import EzPickle

from .._bots import Bot
from ._batch import METADATA, Batch, board_seed

ByAgent = dict[str, Any]


class ParallelEnv(pettingzoo.ParallelEnv[str, Any, Any], EzPickle):  # type: ignore[misc]
    """All the agents act at once, and all end together."""

    def __init__(
        self, game: str, seats: list[Bot], render_mode: str | None = None, **options: Any
    ) -> None:
        EzPickle.__init__(self, game, seats, render_mode, **options)
        self._batch = Batch(game, seats, 1, render_mode, options)
        self._has_begun = False
        self.metadata = {**METADATA, "name": f"{game}_v0"}
        self.render_mode = render_mode
        self.possible_agents = agent_names(game, self._batch.agent_seats)
        self.agents: list[str] = []
        agents = self.possible_agents
        self.observation_spaces = {agent: self._batch.observation_space() for agent in agents}
        self.action_spaces = {agent: self._batch.action_space() for agent in agents}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        self._batch.native.reset([(0, board_seed(seed, self._has_begun))])
        self._has_begun = True
        self.agents = list(self.possible_agents)
        return self._observe()

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        agents = self.agents
        if not agents:
            return {}, {}, {}, {}, {}
        missing = [agent for agent in agents if agent not in actions]
        if missing:
            raise ValueError(f"there is no action for {', '.join(missing)}")
        numbers = np.array([operator.index(actions[agent]) for agent in agents], np.int64)
        rewards, [terminated], [truncated] = self._batch.native.step(numbers, False)
        observations, infos = self._observe()
        if terminated or truncated:
            self.agents = []
        return (
            observations,
            dict(zip(agents, rewards.tolist())),
            dict.fromkeys(agents, bool(terminated)),
            dict.fromkeys(agents, bool(truncated)),
            infos,
        )

    def render(self) -> Any:
        return self._batch.render(0)

    def close(self) -> None:
        self._batch.close()

    def _observe(self) -> tuple[ByAgent, ByAgent]:
        observations, masks = self._batch.native.observe(False)
        if self.render_mode == "human":
            self.render()
        infos = [{"action_mask": mask} for mask in masks]
        return dict(zip(self.agents, observations)), dict(zip(self.agents, infos))


def agent_names(game: str, seats: list[int]) -> list[str]:
    if game == "pyrat":
        return [f"player_{seat}" for seat in seats]
    return ["pacman"] * seats.count(0) + [f"ghost_{ghost}" for ghost in range(seats.count(1))]
