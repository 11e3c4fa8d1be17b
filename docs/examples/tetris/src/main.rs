//! Solves 4x4 Tetris exactly, and sees whether the policy scores what the solver promises.

use std::sync::Arc;

use tetris_mdp::Tetris;
use tetris_mdp::exact::{Player, Solver};
use tetris_mdp::game_core::play;

const GAMES: u64 = 10_000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = Tetris::course(4)?;
    let solution = Arc::new(Solver::new(&game).solve(|_sweep| {})?);
    println!("Solved {} boards.", solution.states());
    println!("The best play clears {:.4} lines a game.", solution.value());

    let mut lines = 0.0;
    for seed in 0..GAMES {
        let player = Player::new(Arc::clone(&solution));
        lines += play(&game, seed, vec![Box::new(player)])?.seats[0].metrics[0];
    }
    println!("Over {GAMES} games it cleared {:.1}.", lines / GAMES as f64);
    Ok(())
}
