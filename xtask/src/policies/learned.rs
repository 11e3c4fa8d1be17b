//! The weights of Tetris's `learned`.

use anyhow::Result;
use tetris_learned::{Learned, Training};
use tetris_rules::{PieceSet, Tetris};

use super::trained::Trained;

const GAMES: u64 = 10;
const PIECES: u64 = 20_000;

pub(super) const NETWORK: Trained = Trained {
    path: "crates/tetris-learned/src/weights.bin",
    seal_heading: "arena-tetris-network-seal 1",
    start: || train(1),
    train: || train(Training::ROUNDS),
    score,
};

fn train(rounds: usize) -> Vec<u8> {
    let mut training = Training::default();
    for round in 1..=rounds {
        let error = training.round();
        eprintln!("  round {round} of {rounds}: the risk is off by {error:.3}");
    }
    training.weights()
}

/// Whole games would take too long, so these are cut short.
fn score() -> Result<String> {
    let game = Tetris::new(10, 10, PieceSet::Standard)?.max_pieces(PIECES);
    let mut survived = 0;
    for seed in 0..GAMES {
        survived +=
            u32::from(game_core::play(&game, seed, vec![Box::new(Learned::default())])?.cut);
    }
    Ok(format!("outlasts {PIECES} pieces in {survived} of {GAMES} games on 10x10"))
}
