//! Fitted value iteration on the chance of losing.
//!
//! The chance of a board is the mean, over the seven pieces, of the chance after the best move, with
//! a discount. A lost board has the chance 1. Each step works this out for one board with the
//! present network, and moves the network's answer towards it.
//!
//! A good player loses once in many thousands of moves, so its own games would show it little
//! danger. Two things make up for that. The network learns the logarithm of the chance, so that one
//! in a million and two in a million are far apart. And the training games are dealt each piece in
//! proportion to its danger, so that they go the ways by which real games are lost.

use game_core::{BotRng, bot_rng};
use rand::RngExt;
use rand::seq::IteratorRandom;
use tetris_rules::{Board, PieceSet};

use crate::network::Network;
use crate::patterns::{Patterns, SIDE};
use crate::player::{Scored, mean_chance, safest};

const SEED: u64 = 1;
const STEPS_PER_ROUND: usize = 50_000;
/// Games that take turns, so that successive steps see unrelated boards.
const GAMES: usize = 512;
const DISCOUNT: f32 = 0.97;
/// An untrained network's best moves are those that it underrates, which would drag it down for ever.
const LEAST_RISK: f32 = -20.0;
/// The learning rate falls from this to zero.
const FIRST_RATE: f32 = 0.01;
/// The share of moves that are random, so that the network also meets the boards that it avoids.
const EXPLORATION: f64 = 0.03;

/// The training of the network for 10x10, from a fixed seed. It gives the same weights everywhere.
#[doc(hidden)] // For xtask, and no part of our interface.
pub struct Training {
    network: Network,
    games: Vec<Board>,
    rng: BotRng,
    steps: usize,
}

impl Default for Training {
    fn default() -> Self {
        let mut rng = bot_rng(SEED, 0);
        let network = Network::random(&mut rng);
        Self { network, games: vec![board_of(&[]); GAMES], rng, steps: 0 }
    }
}

impl Training {
    /// How many rounds the whole training has.
    pub const ROUNDS: usize = 160;

    /// Trains for one round, and gives the root of the mean squared error of the risk.
    pub fn round(&mut self) -> f32 {
        let total: f32 = (0..STEPS_PER_ROUND).map(|_| self.step()).sum();
        (total / STEPS_PER_ROUND as f32).sqrt()
    }

    /// The weights, as the crate stores them.
    pub fn weights(self) -> Vec<u8> {
        self.network.into_bytes()
    }

    /// Learns from one game's board, and plays a move in it. Gives the squared error.
    fn step(&mut self) -> f32 {
        let game = self.steps % GAMES;
        let progress = self.steps as f32 / (Self::ROUNDS * STEPS_PER_ROUND) as f32;
        let rate = FIRST_RATE * (1.0 - progress).max(0.0);
        self.steps += 1;

        let mut board = self.games[game];
        let pieces = PieceSet::Standard.pieces();
        let replies = pieces.map(|piece| safest(&self.network, &board, piece, 0));
        let target = libm::logf(DISCOUNT * mean_chance(&replies)).max(LEAST_RISK);
        let error = self.network.learn(&Patterns::of(&board, 0), target, rate);
        // The seven pieces are their own mirror images, so a mirrored board has the same risk.
        self.network.learn(&Patterns::of(&mirrored(&board), 0), target, rate);

        let next = self.draw_by_danger(&replies);
        let mut action = replies[next].action;
        if self.rng.random_bool(EXPLORATION) {
            action = pieces[next].distinct_actions(SIDE).choose(&mut self.rng).unwrap_or(action);
        }
        board.place(pieces[next], action);
        self.games[game] = if board.overflows() { board_of(&[]) } else { board };
        error
    }

    fn draw_by_danger(&mut self, replies: &[Scored]) -> usize {
        let total: f32 = replies.iter().map(|reply| reply.chance()).sum();
        let mut left = total * self.rng.random::<f32>();
        for (index, reply) in replies.iter().enumerate() {
            left -= reply.chance();
            if left < 0.0 {
                return index;
            }
        }
        replies.len() - 1
    }
}

fn mirrored(board: &Board) -> Board {
    let rows: Vec<u16> = board.rows().iter().map(|row| row.reverse_bits() >> (16 - SIDE)).collect();
    board_of(&rows)
}

fn board_of(rows: &[u16]) -> Board {
    Board::from_rows(SIDE, SIDE, rows).expect("the rows come from a board of this size")
}
