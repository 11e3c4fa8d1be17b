//! How the network learns, after AlphaZero (Silver and others, 2018): the search plays itself, and
//! the network is fitted to what the search found. The weights depend on nothing but this code.

mod gradient;
mod self_play;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use game_core::BotRng;
use gradient::{Gradient, transposed};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use self_play::Lesson;

use super::network::Network;

/// A round plays this many games, then takes this many steps down the gradient.
const GAMES: usize = 300;
const STEPS: usize = 400;
/// The lessons of older games are forgotten.
const MOST_LESSONS: usize = 200_000;
/// A step learns from this many parts of this many lessons. Threads take whole parts, so their
/// number does not change the order of a sum.
const PARTS: usize = 4;
const PART: usize = 64;

/// The champion's network, while it learns. `cargo xtask policies` is the only user.
pub struct Training {
    network: Network,
    /// Adam's running means of the slopes and of their squares (Kingma and Ba, 2015).
    momentum: Network,
    spread: Network,
    lessons: VecDeque<Lesson>,
    round: usize,
    rng: BotRng,
}

impl Default for Training {
    fn default() -> Self {
        let (mut rng, mut network) = (BotRng::seed_from_u64(0), Network::zero());
        for (index, row) in network.rows[..Network::HEADS.start].iter_mut().enumerate() {
            let size = if Network::FIRST.contains(&index) { 0.5 } else { 0.1 };
            row.0 = row.0.map(|_| size * (2.0 * rng.random::<f32>() - 1.0));
        }
        let (momentum, spread) = (Network::zero(), Network::zero());
        Self { network, momentum, spread, lessons: VecDeque::new(), round: 0, rng }
    }
}

impl Training {
    /// The rounds of a whole training.
    pub const ROUNDS: usize = 120;

    /// Plays a round of games and learns from it. Gives the typical error of the gain, in pieces.
    pub fn round(&mut self) -> f32 {
        // An ignorant network gains little from a long search.
        let descents = 32 + 100 * self.round / Self::ROUNDS;
        let numbers = (self.round * GAMES..(self.round + 1) * GAMES).into_par_iter();
        let played = numbers.map(|game| self_play::play(&self.network, game as u64, descents));
        self.lessons.extend(played.collect::<Vec<_>>().into_iter().flatten());
        self.lessons.drain(..self.lessons.len().saturating_sub(MOST_LESSONS));

        let rate = 0.003 * (1.0 - self.round as f32 / Self::ROUNDS as f32);
        self.round += 1;
        let error: f32 = (0..STEPS).map(|_| self.step(rate)).sum();
        (error / (STEPS * PARTS * PART) as f32).sqrt()
    }

    /// The weights, as their file holds them.
    pub fn weights(&self) -> Vec<u8> {
        self.network.to_bytes()
    }

    fn step(&mut self, rate: f32) -> f32 {
        let mut pick = |_| &self.lessons[self.rng.random_range(0..self.lessons.len())];
        let batch: Vec<&Lesson> = (0..PARTS * PART).map(&mut pick).collect();
        let mirror = transposed(&self.network);
        let learn = |part: &[&Lesson]| {
            let mut gradient = Gradient::new();
            part.iter().for_each(|lesson| gradient.add(&self.network, &mirror, lesson));
            gradient
        };
        let parts: Vec<Gradient> = batch.par_chunks(PART).map(learn).collect();

        for (index, row) in self.network.rows.iter_mut().enumerate() {
            let mut slopes = parts[0].slopes.rows[index];
            parts[1..].iter().for_each(|part| slopes.add(1.0, &part.slopes.rows[index]));
            let means = self.momentum.rows[index].0.iter_mut().zip(&mut self.spread.rows[index].0);
            for ((weight, slope), (momentum, spread)) in row.0.iter_mut().zip(slopes.0).zip(means) {
                // The tiny terms keep an unused weight's means clear of subnormal numbers.
                *momentum = 0.9 * *momentum + 0.1 * slope + 1e-20;
                *spread = 0.99 * *spread + 0.01 * slope * slope + 1e-12;
                *weight -= rate * (*momentum / spread.sqrt() + 0.01 * *weight);
            }
        }
        parts.iter().map(|part| part.error).sum()
    }
}
