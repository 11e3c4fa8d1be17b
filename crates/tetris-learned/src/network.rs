//! From a board's patterns to its risk.
//!
//! The first layer is the sum of one row of weights for each pattern, so it costs a few dozen
//! additions of short vectors. A small dense layer follows, and the risk is a weighted sum of both.

use std::sync::LazyLock;

use game_core::BotRng;
use multiversion::multiversion;
use rand::RngExt;

use crate::patterns::{PATTERNS, Patterns};

const FIRST: usize = 32;
const SECOND: usize = 16;
/// A stored weight is a 16-bit whole number of these.
const UNIT: f32 = 1.0 / 2048.0;
/// Every board moves the dense weights, so they take smaller steps than a pattern's.
const DENSE_RATE: f32 = 0.1;
const FIRST_GUESS: f32 = -4.0;

/// The trained network.
pub(crate) static TRAINED: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("weights.bin")));

pub(crate) struct Network {
    patterns: Vec<Row>,
    /// For each unit of the first layer, its weights into the second.
    dense: [[f32; SECOND]; FIRST],
    second_bias: [f32; SECOND],
    first_output: [f32; FIRST],
    second_output: [f32; SECOND],
    output_bias: f32,
}

/// Aligned, so that no vector lies across two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; FIRST]);

/// What each layer gave for one board.
struct Activations {
    first: [f32; FIRST],
    second: [f32; SECOND],
    risk: f32,
}

impl Network {
    fn zero() -> Self {
        Self {
            patterns: vec![Row([0.0; FIRST]); PATTERNS],
            dense: [[0.0; SECOND]; FIRST],
            second_bias: [0.0; SECOND],
            first_output: [0.0; FIRST],
            second_output: [0.0; SECOND],
            output_bias: 0.0,
        }
    }

    pub(crate) fn random(rng: &mut BotRng) -> Self {
        let mut network = Self::zero();
        for (index, weight) in network.weights().enumerate() {
            let spread = if index < PATTERNS * FIRST { 0.05 } else { 0.15 };
            *weight = spread * rng.random_range(-1.0..1.0);
        }
        network.output_bias = FIRST_GUESS;
        network
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let mut network = Self::zero();
        for (weight, &pair) in network.weights().zip(bytes.as_chunks().0) {
            *weight = f32::from(i16::from_le_bytes(pair)) * UNIT;
        }
        network
    }

    pub(crate) fn into_bytes(mut self) -> Vec<u8> {
        self.weights().flat_map(|weight| ((*weight / UNIT).round() as i16).to_le_bytes()).collect()
    }

    /// Every weight, in the order in which they are stored.
    fn weights(&mut self) -> impl Iterator<Item = &mut f32> {
        (self.patterns.iter_mut().flat_map(|row| &mut row.0))
            .chain(self.dense.as_flattened_mut())
            .chain(&mut self.second_bias)
            .chain(&mut self.first_output)
            .chain(&mut self.second_output)
            .chain([&mut self.output_bias])
    }

    pub(crate) fn risk(&self, patterns: &Patterns) -> f32 {
        self.forward(patterns).risk
    }

    fn forward(&self, patterns: &Patterns) -> Activations {
        let mut first = [0.0; FIRST];
        first_layer(self, patterns, &mut first);
        let mut second = [0.0; SECOND];
        second_layer(self, &first, &mut second);
        let risk =
            self.output_bias + dot(&first, &self.first_output) + dot(&second, &self.second_output);
        Activations { first, second, risk }
    }

    /// One step of gradient descent on the squared error, which it returns.
    pub(crate) fn learn(&mut self, patterns: &Patterns, target: f32, rate: f32) -> f32 {
        let Activations { first, second, risk } = self.forward(patterns);
        let error = target - risk;
        let step = rate * error.clamp(-1.0, 1.0);

        // How the risk changes with each unit's input. A unit that is off passes nothing back.
        let second_slopes: [f32; SECOND] =
            std::array::from_fn(
                |unit| if second[unit] > 0.0 { self.second_output[unit] } else { 0.0 },
            );
        let first_slopes: [f32; FIRST] = std::array::from_fn(|unit| {
            let slope = self.first_output[unit] + dot(&self.dense[unit], &second_slopes);
            if first[unit] > 0.0 { slope } else { 0.0 }
        });

        for &number in patterns.numbers() {
            add_scaled(&mut self.patterns[usize::from(number)].0, &first_slopes, step);
        }
        let dense_step = DENSE_RATE * step;
        for (weights, input) in self.dense.iter_mut().zip(first) {
            add_scaled(weights, &second_slopes, dense_step * input);
        }
        add_scaled(&mut self.second_bias, &second_slopes, dense_step);
        add_scaled(&mut self.first_output, &first, dense_step);
        add_scaled(&mut self.second_output, &second, dense_step);
        self.output_bias += dense_step;
        error * error
    }
}

// Each layer is a function of its own, since the compiler finds its vectors only that way. With
// AVX-512 it would gather the rows, which is many times slower.
#[multiversion(targets("x86_64+avx2"))]
fn first_layer(network: &Network, patterns: &Patterns, output: &mut [f32; FIRST]) {
    let mut sum = [0.0; FIRST];
    for &number in patterns.numbers() {
        add_scaled(&mut sum, &network.patterns[usize::from(number)].0, 1.0);
    }
    rectify(&mut sum);
    *output = sum;
}

#[multiversion(targets("x86_64+avx2"))]
fn second_layer(network: &Network, first: &[f32; FIRST], output: &mut [f32; SECOND]) {
    let mut sum = network.second_bias;
    for (weights, &input) in network.dense.iter().zip(first) {
        add_scaled(&mut sum, weights, input);
    }
    rectify(&mut sum);
    *output = sum;
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for (sum, term) in sum.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
fn rectify<const N: usize>(units: &mut [f32; N]) {
    for unit in units {
        *unit = if *unit > 0.0 { *unit } else { 0.0 };
    }
}

/// Eight sums side by side suit vector instructions, and fix the order on every machine.
#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for (a, b) in a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().sum()
}

#[cfg(test)]
mod tests {
    use tetris_rules::Board;

    use super::*;

    fn patterns() -> Patterns {
        Patterns::of(&Board::from_rows(10, 10, &[0b11_1011_1101, 0b10_0110]).unwrap(), 0)
    }

    #[test]
    fn the_risk_is_that_of_the_plain_formula() {
        let network = &*TRAINED;
        let patterns = patterns();
        let rows = patterns.numbers().iter().map(|&number| network.patterns[usize::from(number)].0);
        let first = |unit: usize| rows.clone().map(|row| row[unit]).sum::<f32>().max(0.0);
        let second = |unit: usize| {
            let inputs = (0..FIRST).map(|from| first(from) * network.dense[from][unit]);
            (network.second_bias[unit] + inputs.sum::<f32>()).max(0.0)
        };
        let expected = network.output_bias
            + (0..FIRST).map(|unit| first(unit) * network.first_output[unit]).sum::<f32>()
            + (0..SECOND).map(|unit| second(unit) * network.second_output[unit]).sum::<f32>();
        assert!((network.risk(&patterns) - expected).abs() < 1e-3);
    }

    #[test]
    fn learning_reaches_a_target_and_storing_keeps_it() {
        let mut network = Network::random(&mut game_core::bot_rng(1, 0));
        for _ in 0..200 {
            network.learn(&patterns(), -7.0, 0.01);
        }
        let stored = Network::from_bytes(&network.into_bytes());
        assert!((stored.risk(&patterns()) + 7.0).abs() < 0.02);
    }
}
