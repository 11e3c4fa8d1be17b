//! How the course's players behave.

use game_core::{Bot, Record};
use pyrat_bots::{
    Backtrack, Density, Greedy, GreedyEachCheese, GreedyEachTurn, HeuristicGreedy, ImprovedRandom,
    Lookahead, Nearest, Random,
};
use pyrat_rules::{LegacyMaze, Mazes, PyRat, Setup};

const TURNS: usize = 0;
const SCORE: usize = 1;
const MOVES: usize = 2;
const MISSES: usize = 3;

fn solo(setup: &Setup, seed: u64, bot: impl Bot<PyRat> + 'static) -> Vec<f64> {
    let game = PyRat::new(setup.clone()).unwrap();
    let Record { mut seats, .. } = game_core::play(&game, seed, vec![Box::new(bot)]).unwrap();
    assert_eq!(seats[0].faults.total(), 0);
    seats.remove(0).metrics
}

fn planners(setup: &Setup, seed: u64) -> [Vec<f64>; 7] {
    [
        solo(setup, seed, Backtrack::default()),
        solo(setup, seed, Greedy::default()),
        solo(setup, seed, GreedyEachCheese::default()),
        solo(setup, seed, GreedyEachTurn),
        solo(setup, seed, HeuristicGreedy::new(Nearest)),
        solo(setup, seed, HeuristicGreedy::new(Lookahead { depth: 3 })),
        solo(setup, seed, HeuristicGreedy::new(Density { radius: 5 })),
    ]
}

#[test]
fn planners_eat_everything_and_never_miss() {
    for setup in [Setup::current(), Setup::legacy()] {
        for metrics in (0..10).flat_map(|seed| planners(&setup, seed)) {
            assert_eq!((metrics[SCORE], metrics[MISSES]), (setup.cheese as f64, 0.0));
        }
    }
}

#[test]
fn planners_eat_what_they_can_reach_in_a_broken_maze() {
    let mut setup = Setup::legacy();
    setup.mazes =
        Mazes::Legacy(LegacyMaze { connected: false, density: 0.5, ..LegacyMaze::default() });
    for seed in 0..10 {
        let scores = planners(&setup, seed).map(|metrics| metrics[SCORE]);
        assert_eq!(scores, [scores[0]; 7]);
    }
}

#[test]
fn backtrack_enters_no_cell_more_than_it_must() {
    let cells = 156.0;
    for seed in 0..20 {
        assert!(solo(&Setup::current(), seed, Backtrack::default())[MOVES] < 2.0 * cells);
    }
}

#[test]
fn looking_to_the_end_is_never_slower_than_greedy() {
    let mut setup = Setup::current();
    setup.cheese = 6;
    let saved = (0..50).map(|seed| {
        let far_sighted = HeuristicGreedy::new(Lookahead { depth: 6 });
        solo(&setup, seed, GreedyEachTurn)[TURNS] - solo(&setup, seed, far_sighted)[TURNS]
    });
    assert!(saved.clone().all(|turns| turns >= 0.0) && saved.sum::<f64>() > 0.0);
}

/// Fails if an upgrade of `rand` changes what a seed means.
#[test]
fn seeds_keep_their_meaning() {
    let setup = Setup::current();
    let turns = [
        solo(&setup, 1, Random)[TURNS],
        solo(&setup, 1, ImprovedRandom::default())[TURNS],
        solo(&setup, 1, Backtrack::default())[TURNS],
    ];
    assert_eq!(turns, [9298.0, 2385.0, 541.0]);
}
