//! The oracle's runs, played through the engine.

use synchro_bots::Oracle;
use synchro_rules::{Action, Generator, State};

fn run(width: usize, games: u64, threads: usize) -> Vec<Vec<Action>> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| Oracle::new(width).run(Generator::CONTEST, games).collect())
}

fn total(games: Vec<Vec<Action>>) -> i64 {
    let mut generator = Generator::CONTEST;
    let play = |actions: Vec<Action>| {
        let mut state = State::new(generator);
        actions.into_iter().for_each(|action| state.play(action));
        generator = state.generator();
        state.score().expect("every game is finished")
    };
    games.into_iter().map(play).sum()
}

#[test]
fn steering_beats_taking_the_best_of_each_board() {
    assert!(total(run(4, 12, 2)) > total(run(1, 12, 1)));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let games = run(3, 3, 1);
    assert_eq!(games.len(), 3);
    assert_eq!(games, run(3, 3, 3));
}
