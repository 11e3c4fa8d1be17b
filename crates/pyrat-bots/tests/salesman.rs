//! The players that plan a whole tour.

use game_core::Bot;
use pyrat_bots::{
    Greedy, GreedyEachTurn, HeuristicGreedy, Lookahead, Neighbourhood, Planner, Salesman,
};
use pyrat_rules::{LegacyMaze, Mazes, PyRat, Setup};

const HEURISTICS: [Planner; 5] = [
    Planner::TwoOpt,
    Planner::LocalSearch(Neighbourhood::Swap),
    Planner::LocalSearch(Neighbourhood::Reverse),
    Planner::LocalSearch(Neighbourhood::Relocate),
    Planner::Annealing,
];
const EXACT: [Planner; 3] = [Planner::Exhaustive, Planner::BranchAndBound, Planner::HeldKarp];

/// The turns and the score of a game alone.
fn solo(setup: &Setup, seed: u64, bot: impl Bot<PyRat> + 'static) -> (f64, f64) {
    let game = PyRat::new(setup.clone()).unwrap();
    let record = game_core::play(&game, seed, vec![Box::new(bot)]).unwrap();
    (record.seats[0].metrics[0], record.seats[0].metrics[1])
}

fn legacy_file(text: &str) -> Setup {
    let mut setup = Setup::legacy();
    setup.mazes = Mazes::Fixed(Box::new(text.parse().unwrap()));
    setup
}

#[test]
fn no_bot_is_faster_than_exact() {
    for (setup, boards) in [(Setup::current(), 12), (Setup::legacy(), 2)] {
        for seed in 0..boards {
            let (fewest, score) = solo(&setup, seed, Salesman::new(Planner::BranchAndBound));
            assert_eq!(score, setup.cheese as f64);
            let others = [
                solo(&setup, seed, Greedy::default()),
                solo(&setup, seed, GreedyEachTurn),
                solo(&setup, seed, HeuristicGreedy::new(Lookahead { depth: 3 })),
            ];
            let salesmen = HEURISTICS.map(|planner| solo(&setup, seed, Salesman::new(planner)));
            for other in others.into_iter().chain(salesmen) {
                assert!(other.0 >= fewest && other.1 == score, "seed {seed}: {other:?}");
            }
        }
    }
}

#[test]
fn the_exact_planners_agree_with_looking_to_the_end() {
    let mut setup = Setup::current();
    setup.cheese = 7;
    for seed in 0..30 {
        let expected = solo(&setup, seed, HeuristicGreedy::new(Lookahead { depth: 7 }));
        assert_eq!(EXACT.map(|planner| solo(&setup, seed, Salesman::new(planner))), [expected; 3]);
    }
}

#[test]
fn walled_off_cheese_is_left_out() {
    let mut setup = Setup::legacy();
    setup.cheese = 11;
    setup.mazes =
        Mazes::Legacy(LegacyMaze { connected: false, density: 0.5, ..LegacyMaze::default() });
    let mut eaten = Vec::new();
    for seed in 0..10 {
        let (_, reachable) = solo(&setup, seed, GreedyEachTurn);
        for planner in [Planner::TwoOpt, Planner::BranchAndBound] {
            assert_eq!(solo(&setup, seed, Salesman::new(planner)).1, reachable);
        }
        eaten.push(reachable);
    }
    assert!(eaten.iter().any(|&pieces| pieces > 0.0 && pieces < 11.0));
}

#[test]
fn a_one_way_trap_is_entered_last() {
    // A corridor of five cells. The rat starts on 1, and there is no way out of 0.
    let setup = legacy_file("5\n1\n0 0 0 0\n0 0 1 1\n0 0 2 1\n0 0 1 1\n0 0 1 0\n1\n3\n0 4\n");
    assert_eq!(solo(&setup, 0, GreedyEachTurn).1, 1.0);
    for planner in HEURISTICS.into_iter().chain(EXACT) {
        assert_eq!(solo(&setup, 0, Salesman::new(planner)), (8.0, 2.0), "{planner:?}");
    }
}

#[test]
fn a_rival_does_not_spoil_the_walk() {
    let game = PyRat::new(Setup::current().players(2)).unwrap();
    for seed in 0..10 {
        let salesman = Box::new(Salesman::new(Planner::TwoOpt));
        let record =
            game_core::play(&game, seed, vec![salesman, Box::new(GreedyEachTurn)]).unwrap();
        let misses = record.seats[0].metrics[3];
        assert_eq!(misses, 0.0);
    }
}
