import copy
import random

import arena_games as arena
import pytest
from pyrat import Player

GAMES = [
    ("pyrat", {"players": 2, "max_turns": 60}),
    ("pyrat", {"players": 2, "max_turns": 60, "rules": "legacy"}),
    ("tetris", {"size": 6}),
    ("tetris", {"width": 10, "height": 10}),
    ("pacman", {"board": "blocks"}),
    ("synchro", {"max_turns": 60}),
]


def random_actions(state, rng):
    return [rng.choice(state.legal_actions(seat)) for seat in range(state.seats)]


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_a_copy_goes_its_own_way_by_the_same_rules(game, options):
    state = arena.State(game, seed=3, **options)
    twin = copy.deepcopy(state)
    opening = repr(state)
    rng = random.Random(1)
    turns = []
    while not state.is_over:
        turns.append(random_actions(state, rng))
        state.step(*turns[-1])
    assert repr(twin) == opening != repr(state)
    for actions in turns:
        twin.step(*actions)
    assert (twin.view(), twin.metrics(), twin.legal_actions()) == (
        state.view(),
        state.metrics(),
        [],
    )


@pytest.mark.parametrize(("game", "options"), GAMES)
def test_a_view_is_enough_to_go_on_from(game, options):
    state = arena.State(game, seed=4, **options)
    rng = random.Random(2)
    # These depend on chance, or on what a view does not tell.
    hidden = {"tetris": ["piece", "moves", "state"], "synchro": ["cells", "events"]}.get(game, [])
    last = state.seats - 1
    for _ in range(40):
        if state.is_over:
            break
        resumed = arena.State.from_view(game, state.board(last), state.view(last))
        actions = random_actions(state, rng)
        assert actions[last] in resumed.legal_actions(last)
        state.step(*actions)
        resumed.step(*actions)
        unknown = dict.fromkeys(hidden)
        assert {**resumed.view(last), **unknown} == {**state.view(last), **unknown}


def test_a_state_plays_as_a_contest_does():
    def choose(board, view):
        return min(view["moves"], key=lambda move: max(move["heights"]))

    state = arena.State("tetris", seed=5, size=6)
    while not state.is_over:
        state.step(choose(state.board(), state.view()))
    [bot] = arena.play("tetris", choose, seed=5, size=6).to_dict()["bots"]
    assert state.metrics() == {name: value["mean"] for name, value in bot["metrics"].items()}


def test_a_player_searches_from_its_own_arguments():
    class Searcher(Player):
        def turn(self, maze, game_state):
            from pyrat import Action

            state = arena.State.from_view("pyrat", maze, game_state)
            return Action(max(state.legal_actions(), key=lambda move: self.worth(state, move, 4)))

        def worth(self, state, move, depth):
            state = state.copy()
            state.step(move)
            if state.total_reward() or not depth:
                return state.total_reward() * (depth + 1)
            return max(self.worth(state, move, depth - 1) for move in state.legal_actions())

    small = {"width": 3, "height": 3, "cheese": 1, "wall_percentage": 0, "mud_percentage": 0}
    [bot] = arena.play("pyrat", Searcher, seed=1, turn_ms=0, **small).to_dict()["bots"]
    [best] = arena.play("pyrat", "greedy", seed=1, **small).to_dict()["bots"]
    assert bot["metrics"] == best["metrics"]


def test_a_wrong_action_is_refused_and_changes_nothing():
    state = arena.State("tetris", size=4)
    before = state.view()
    for actions, cause in [([(0, 9)], "stick out"), ([], "each of 1 seat"), (["left"], "expected")]:
        with pytest.raises(ValueError, match=cause):
            state.step(*actions)
    with pytest.raises(ValueError, match="a seat is from 0 to 0"):
        state.view(1)
    assert state.view() == before
