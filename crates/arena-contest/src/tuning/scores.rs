//! One candidate's results, board by board.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Scores {
    /// The mean of the metric on each board.
    pub(super) values: Vec<f64>,
    /// The boards on which it crashed or did not load, by their place among the values.
    pub(super) crashed: Vec<usize>,
    /// Those on which a game was cut short.
    pub(super) cut: Vec<usize>,
    /// Those on which it was late, or gave an illegal answer.
    pub(super) faulty: Vec<usize>,
}

impl Scores {
    /// Adds the results of later boards.
    pub(super) fn extend(&mut self, later: &Self) {
        let offset = self.values.len();
        self.crashed.extend(later.crashed.iter().map(|board| board + offset));
        self.cut.extend(later.cut.iter().map(|board| board + offset));
        self.faulty.extend(later.faulty.iter().map(|board| board + offset));
        self.values.extend(&later.values);
    }

    pub(super) fn mean(&self) -> f64 {
        self.values.iter().sum::<f64>() / self.values.len() as f64
    }

    /// Where less is better, a game that is cut short would otherwise look like a good one.
    pub(super) fn failures(&self, sign: f64) -> usize {
        self.crashed.len() + if sign < 0.0 { self.cut.len() } else { 0 }
    }

    /// `Less` if this is the better: it has fewer failures, or as many and the better mean.
    pub(super) fn rank_against(&self, other: &Self, sign: f64) -> Ordering {
        let by_mean = (sign * other.mean()).total_cmp(&(sign * self.mean()));
        self.failures(sign).cmp(&other.failures(sign)).then(by_mean)
    }
}

/// The candidates' indices, the best first. `sign` is -1 if less is better.
pub(super) fn ranking(scores: &[Scores], sign: f64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..scores.len()).collect();
    order.sort_by(|&a, &b| scores[a].rank_against(&scores[b], sign));
    order
}
