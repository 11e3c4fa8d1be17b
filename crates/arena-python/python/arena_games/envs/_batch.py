"""What the three kinds of environment share: episodes that are stepped in Rust."""

from __future__ import annotations

import json
from typing import Any

import numpy as np
from _arena_games import native
from gymnasium import spaces

from .._bots import Bot, BotFiles, as_list
from .._checks import LARGEST_SEED, whole, whole_or_none
from .._progress import Listener
from .._setup import setup
from .._state import State
from ._drawing import draw

METADATA: dict[str, Any] = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 8}


class Batch:
    def __init__(
        self,
        game: str,
        seats: list[Bot],
        episodes: int,
        render_mode: str | None,
        options: dict[str, Any],
    ) -> None:
        """Each seat has a bot, or `None` for a learner."""
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"render_mode must be one of {METADATA['render_modes']}")
        self.game = game
        self.render_mode = render_mode
        self.files = BotFiles()
        max_steps = options.pop("max_episode_steps", None)
        request = {
            "seats": [None if bot is None else self.files.describe(bot) for bot in seats],
            "episodes": whole("num_envs", episodes, 1, 2**16),
            "max_steps": whole_or_none("max_episode_steps", max_steps, 1, LARGEST_SEED),
            "setup": setup(game, options),
        }
        with Listener() as listener:
            self.native = native.Environments(json.dumps(request), listener)
        self.shape, self.actions, self.agent_seats = self.native.spaces()

    def observation_space(self) -> spaces.Box[Any]:
        return spaces.Box(0.0, 1.0, self.shape, np.float32)

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(self.actions)

    def state(self, episode: int) -> State:
        return State._wrap(self.game, self.native.state(episode))

    def render(self, episode: int) -> Any:
        state = self.native.state(episode)
        if self.render_mode == "rgb_array":
            return draw(json.loads(state.picture()))
        if self.render_mode == "human":
            print(state.text())
        return state.text() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Ends the bots' processes."""
        vars(self).pop("native", None)
        self.files.close()

    def __getattr__(self, name: str) -> Any:
        if name == "native":
            raise RuntimeError("the environment has been closed")
        raise AttributeError(name)


def seats_of_one_learner(game: str, options: dict[str, Any]) -> list[Bot]:
    """The learner's seat, and then its opponents', which are taken out of `options`."""
    if game == "pyrat":
        return [None, *as_list(options.pop("opponent", "greedy"))]
    if game != "pacman":
        if options.pop("opponent", None) is not None:
            raise ValueError(f"{game} is played alone, so it takes no opponent")
        return [None]
    teams = as_list(options.pop("opponent", None)) + as_list(options.pop("ghosts", None))
    if len(teams) > 1:
        raise ValueError("name one ghost team")
    usual = "greedy" if options.get("board") == "blocks" else "chase"
    return [None, teams[0] if teams else usual]


def board_seed(seed: int | None, has_begun: bool) -> int | None:
    """Without a seed, the first board is drawn, and each later one follows from the last."""
    if seed is None and not has_begun:
        return int(np.random.default_rng().integers(2**63))
    return whole_or_none("seed", seed, 0, LARGEST_SEED)
