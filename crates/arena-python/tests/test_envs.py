import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import arena_games as arena
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import parallel_api_test, parallel_seed_test

SHORT = {
    "Tetris-v0": {"size": 5},
    "Pacman-v0": {},
    "PyRat-v0": {"max_turns": 15},
    "Synchro-v0": {"max_turns": 15},
}


def make(name, **options):
    return gymnasium.make(f"arena_games:{name}", **options)


def play(env, seed, choose):
    """The return, and the two flags at the end."""
    _, info = env.reset(seed=seed)
    total = 0
    while True:
        _, reward, terminated, truncated, info = env.step(choose(info["action_mask"]))
        total += reward
        if terminated or truncated:
            return total, terminated, truncated


@pytest.mark.parametrize("name", SHORT)
def test_gymnasiums_checker_has_nothing_to_say(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(name).unwrapped)
    env = pickle.loads(pickle.dumps(make(name, render_mode="rgb_array").unwrapped))
    assert env.reset(seed=1)[1]["action_mask"].dtype == np.int8
    assert len(np.unique(env.render().reshape(-1, 3), axis=0)) > 2


@pytest.mark.parametrize("new", [arena.envs.pyrat_parallel, arena.envs.pacman_parallel])
def test_pettingzoos_checkers_have_nothing_to_say(new):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        parallel_api_test(new(), num_cycles=300)
        parallel_api_test(new(opponent="random"), num_cycles=300)
        parallel_seed_test(new)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("name", SHORT)
def test_rust_steps_many_games_as_gymnasium_would(name, mode):
    options = {"id": f"arena_games:{name}", "num_envs": 3, **SHORT[name]}
    ours = gymnasium.make_vec(**options, autoreset_mode=mode)
    plain = gymnasium.make_vec(
        **options, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}
    )
    assert isinstance(ours, arena.envs.VectorEnv)
    assert data_equivalence(ours.reset(seed=7), plain.reset(seed=7), exact=True)
    ours.action_space.seed(1)
    ends = 0
    for _ in range(150):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert data_equivalence(step, plain.step(actions), exact=True)
        ends += (step[2] | step[3]).sum()
    assert ends > 3


def test_an_episode_is_the_game_of_the_same_seed():
    def first_open(board, view):
        return view["moves"][0]

    for seed in range(3):
        total, terminated, _ = play(make("Pacman-v0"), seed, np.argmax)
        [bot] = arena.play("pacman", first_open, seed=seed).to_dict()["bots"]
        metrics = {name: value["mean"] for name, value in bot["metrics"].items()}
        is_caught = not metrics["win_by_flags"] and not metrics["win_by_survival"]
        assert terminated and total == 4 * metrics["flags"] - is_caught


def test_a_limit_truncates_and_a_loss_terminates():
    assert play(make("Tetris-v0", width=10, max_pieces=2), 1, np.argmax)[1:] == (False, True)
    assert play(make("Tetris-v0", size=4), 1, np.argmax)[1:] == (True, False)
    assert play(make("Synchro-v0", max_turns=3), 1, lambda _: 4) == (-3, False, True)


def test_any_bot_is_an_opponent():
    def still(maze, game_state):
        return "nothing"

    def broken(maze, game_state):
        raise KeyError("lost")

    def wait(_mask):
        return 4

    assert play(make("PyRat-v0", opponent=still, max_turns=30), 1, wait) == (0, False, True)
    assert play(make("PyRat-v0", opponent="density:radius=3"), 1, wait) == (-11, True, False)
    with pytest.warns(RuntimeWarning, match="(?s)broken had a crash.*lost"):
        play(make("PyRat-v0", opponent=broken, max_turns=3), 1, wait)


def test_another_thread_may_go_on_with_an_episode():
    env = make("PyRat-v0")
    env.reset(seed=1)
    env.step(4)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(lambda: sum(env.step(4)[1] for _ in range(500))).result() == -11
    env.close()


def test_the_optimum_is_what_the_exact_bot_scores():
    optimum = arena.envs.optimum(make("Tetris-v0", size=4))
    report = arena.evaluate("tetris", "exact", size=4, games=100_000, seed=1).to_dict()
    assert optimum == pytest.approx(report["bots"][0]["metrics"]["lines"]["mean"], rel=0.02)
    with pytest.raises(ValueError, match="no known optimum"):
        arena.envs.optimum(make("Pacman-v0"))


def test_a_wrong_action_is_refused():
    env = make("Tetris-v0", size=4)
    env.reset(seed=1)
    with pytest.raises(ValueError, match="from 0 to 15, not 16"):
        env.step(16)
