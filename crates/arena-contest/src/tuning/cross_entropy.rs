//! The cross-entropy method: draw candidates from a distribution, and move it towards the better half.
//!
//! Numbers come from a normal distribution. Its mean and its covariance are updated as in CMA-ES
//! (N. Hansen, "The CMA Evolution Strategy: A Tutorial", 2016, sections 3.1 and 3.3.2). Only the order
//! of the candidates counts, and each round changes the covariance a little, so one lucky game does
//! little harm. Words come from a list of chances, which is updated at the same rate.

use std::f64::consts::TAU;

use game_core::BotRng;
use rand::RngExt;

use super::space::{Axis, Point};

/// Each round widens the distribution a little, and selection narrows it only where that matters.
/// Otherwise it would close in before it has found the gentle slopes (Szita and Lőrincz, 2006).
const WIDENING: f64 = 1.08;
/// Keeps a covariance that has become flat in some direction from dividing by zero.
const LEAST_VARIANCE: f64 = 1e-12;

pub(super) struct Distribution<'a> {
    axes: &'a [Axis],
    mean: Point,
    /// In units of each axis's first spread.
    covariance: Vec<Vec<f64>>,
    /// For each axis, the chance of each of its words, if it has any.
    chances: Vec<Vec<f64>>,
}

impl<'a> Distribution<'a> {
    pub(super) fn new(axes: &'a [Axis], mean: Point) -> Self {
        let unit_row = |row| (0..axes.len()).map(|column| f64::from(row == column)).collect();
        let even = |axis: &Axis| {
            axis.words().map_or(Vec::new(), |words| vec![1.0 / words.len() as f64; words.len()])
        };
        Self {
            axes,
            mean,
            covariance: (0..axes.len()).map(unit_row).collect(),
            chances: axes.iter().map(even).collect(),
        }
    }

    /// The mean of each number, and the likeliest of each list of words.
    pub(super) fn centre(&self) -> Point {
        let likeliest =
            |chances: &[f64]| (0..chances.len()).max_by(|&a, &b| chances[a].total_cmp(&chances[b]));
        self.mean
            .iter()
            .zip(&self.chances)
            .map(|(&mean, chances)| likeliest(chances).map_or(mean, |word| word as f64))
            .collect()
    }

    /// Candidates in pairs on opposite sides of the mean, which shows a slope with less noise.
    pub(super) fn draw(&self, pairs: usize, rng: &mut BotRng) -> Vec<Point> {
        let factor = cholesky(&self.covariance);
        let mut points = Vec::new();
        for _ in 0..pairs {
            let noise: Vec<f64> = self.axes.iter().map(|_| standard_normal(rng)).collect();
            let opposite: Vec<f64> = noise.iter().map(|value| -value).collect();
            points.extend([noise, opposite].map(|noise| self.point_at(&factor, &noise, rng)));
        }
        points
    }

    fn point_at(&self, factor: &[Vec<f64>], noise: &[f64], rng: &mut BotRng) -> Point {
        let mut point = Point::new();
        for (index, axis) in self.axes.iter().enumerate() {
            let (low, high) = axis.bounds();
            point.push(match axis.words() {
                Some(_) => draw_index(&self.chances[index], rng) as f64,
                None => {
                    (self.mean[index] + axis.spread * dot(&factor[index], noise)).clamp(low, high)
                }
            });
        }
        point
    }

    /// Learns from a round's candidates, the best first.
    pub(super) fn update(&mut self, ranked: &[&Point]) {
        let weights = weights(ranked.len().div_ceil(2));
        let effective_count = 1.0 / dot(&weights, &weights);
        let size = self.axes.len() as f64;
        let rate = (2.0 * effective_count / ((size + 2.0).powi(2) + effective_count)).min(0.3);

        let steps: Vec<Vec<f64>> = ranked.iter().map(|point| self.step_to(point)).collect();
        for entry in self.covariance.iter_mut().flatten() {
            *entry *= WIDENING * (1.0 - rate);
        }
        for chance in self.chances.iter_mut().flatten() {
            *chance *= 1.0 - rate;
        }
        for ((point, step), weight) in ranked.iter().zip(&steps).zip(weights) {
            for (row, axis) in self.axes.iter().enumerate() {
                self.mean[row] += weight * step[row] * axis.spread;
                for (entry, other) in self.covariance[row].iter_mut().zip(step) {
                    *entry += rate * weight * step[row] * other;
                }
                if axis.words().is_some() {
                    self.chances[row][point[row] as usize] += rate * weight;
                }
            }
        }
    }

    /// From the mean to a point, in units of each axis's first spread. Words take no part.
    fn step_to(&self, point: &Point) -> Vec<f64> {
        let step = |(index, axis): (usize, &Axis)| match axis.words() {
            None if axis.spread > 0.0 => (point[index] - self.mean[index]) / axis.spread,
            _ => 0.0,
        };
        self.axes.iter().enumerate().map(step).collect()
    }
}

/// Weights that fall with the rank, and add up to 1.
fn weights(count: usize) -> Vec<f64> {
    let raw: Vec<f64> = (1..=count).map(|rank| ((count as f64 + 0.5) / rank as f64).ln()).collect();
    let total: f64 = raw.iter().sum();
    raw.iter().map(|weight| weight / total).collect()
}

/// The lower triangle which, times its own transpose, is `matrix`.
fn cholesky(matrix: &[Vec<f64>]) -> Vec<Vec<f64>> {
    let mut factor: Vec<Vec<f64>> = Vec::new();
    for entries in matrix {
        let mut row = Vec::new();
        for (above, entry) in factor.iter().zip(entries) {
            row.push((entry - dot(&row, above)) / above[row.len()]);
        }
        row.push((entries[row.len()] - dot(&row, &row)).max(LEAST_VARIANCE).sqrt());
        factor.push(row);
    }
    factor
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// By the method of Box and Muller.
fn standard_normal(rng: &mut BotRng) -> f64 {
    let radius = (-2.0 * (1.0 - rng.random::<f64>()).ln()).sqrt();
    radius * (TAU * rng.random::<f64>()).cos()
}

fn draw_index(chances: &[f64], rng: &mut BotRng) -> usize {
    let mut left: f64 = rng.random();
    let found = chances.iter().position(|chance| {
        left -= chance;
        left < 0.0
    });
    found.unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bots::Domain;

    #[test]
    fn the_factor_times_its_transpose_is_the_matrix() {
        let matrix = [vec![4.0, 2.0, 0.4], vec![2.0, 5.0, 1.0], vec![0.4, 1.0, 3.0]];
        let factor = cholesky(&matrix);
        for (row, column) in (0..9).map(|index| (index / 3, index % 3)) {
            assert!((dot(&factor[row], &factor[column]) - matrix[row][column]).abs() < 1e-12);
        }
    }

    #[test]
    fn it_finds_the_bottom_of_a_narrow_valley_and_the_right_word_through_noise() {
        let axis = |domain| Axis { name: String::new(), domain, start: None, spread: 1.0 };
        let real = || axis(Domain::Real { low: -100.0, high: 100.0 });
        let axes = [
            real(),
            real(),
            axis(Domain::Choice { choices: ["a", "b", "c"].map(String::from).into() }),
        ];
        let cost = |point: &Point| {
            (point[0] - 5.0).powi(2) + 10.0 * (point[0] - point[1]).powi(2) + (point[2] - 1.0).abs()
        };
        let mut rng = game_core::bot_rng(1, 0);
        let mut distribution = Distribution::new(&axes, vec![0.0; 3]);
        for _ in 0..60 {
            let points = distribution.draw(10, &mut rng);
            let mut scored: Vec<(f64, &Point)> = points
                .iter()
                .map(|point| (cost(point) + 0.3 * standard_normal(&mut rng), point))
                .collect();
            scored.sort_by(|a, b| a.0.total_cmp(&b.0));
            distribution.update(&scored.iter().map(|&(_, point)| point).collect::<Vec<_>>());
        }
        assert!(cost(&distribution.centre()) < 0.2, "{:?}", distribution.centre());
    }
}
