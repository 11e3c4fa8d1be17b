//! Gives a search an evaluator of our own, and compares that with the built-in one.

use std::error::Error;

use pacman_eval::game_core::play;
use pacman_eval::{Algorithm, Distance, Evaluator, FiveCriteria, Replies, Search};
use pacman_eval::{Board, Direction, Pacman, Position, Team};

const GAMES: u64 = 20;

/// Heads for the nearest flag, and leaves the ghosts to the search.
fn hungry(board: &Board, position: &Position, direction: Direction) -> f64 {
    let next = board.aim(position.pacman, direction);
    let nearest = position.flags_left(board).map(|flag| board.manhattan(next, flag)).min();
    -f64::from(nearest.unwrap_or(0))
}

/// The share of the flags that a search two turns deep takes with this evaluator.
fn flags_taken(evaluator: impl Evaluator + Copy + 'static) -> Result<f64, Box<dyn Error>> {
    let game = Pacman::new(Board::open());
    let mut total = 0.0;
    for seed in 0..GAMES {
        let search = Search::new(evaluator, Algorithm::AlphaBeta, Replies::Closing, 2)?;
        let record = play(&game, seed, vec![Box::new(search), Box::new(Team::Chase)])?;
        total += record.seats[Pacman::PACMAN].metrics[2];
    }
    Ok(total / GAMES as f64)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("hungry takes {:.0}% of the flags", 100.0 * flags_taken(hungry)?);
    let five = FiveCriteria::new(Distance::Maze);
    println!("five criteria take {:.0}% of the flags", 100.0 * flags_taken(five)?);
    Ok(())
}
