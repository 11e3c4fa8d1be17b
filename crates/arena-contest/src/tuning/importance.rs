//! Which parameters mattered: how much of the differences between candidates each one explains.
//!
//! Within a round, the candidates are grouped by one parameter: by its word, or into its low, middle
//! and high third. An analysis of variance then gives the share of the variance of their ranks that
//! lies between the groups, less what chance alone would put there (epsilon squared).

use super::scores::Scores;
use super::space::{Axis, Point};

const GROUPS_OF_A_NUMBER: usize = 3;

pub(super) struct Importance {
    /// For each parameter, the sum of squares that it explains.
    explained: Vec<f64>,
    total: f64,
}

impl Importance {
    pub(super) fn new(parameters: usize) -> Self {
        Self { explained: vec![0.0; parameters], total: 0.0 }
    }

    /// Each parameter's share, from 0 to 1.
    pub(super) fn shares(&self) -> Vec<f64> {
        self.explained
            .iter()
            .map(|sum| if self.total > 0.0 { (sum / self.total).max(0.0) } else { 0.0 })
            .collect()
    }

    pub(super) fn add_round(
        &mut self,
        axes: &[Axis],
        points: &[Point],
        scores: &[Scores],
        sign: f64,
    ) {
        // Those that beat a candidate, less those that it beats: a rank whose mean is 0, with ties.
        let rank = |own: &Scores| {
            scores.iter().map(|other| f64::from(own.rank_against(other, sign) as i8)).sum()
        };
        let ranks: Vec<f64> = scores.iter().map(rank).collect();
        let total: f64 = ranks.iter().map(|rank| rank * rank).sum();
        self.total += total;

        for (index, axis) in axes.iter().enumerate() {
            let mut groups =
                vec![Vec::new(); axis.words().map_or(GROUPS_OF_A_NUMBER, <[String]>::len)];
            for (point, &rank) in points.iter().zip(&ranks) {
                let below = points.iter().filter(|other| other[index] < point[index]).count();
                let third = below * GROUPS_OF_A_NUMBER / points.len();
                groups[if axis.words().is_some() { point[index] as usize } else { third }]
                    .push(rank);
            }
            groups.retain(|group| !group.is_empty());
            let between: f64 = groups
                .iter()
                .map(|group| group.iter().sum::<f64>().powi(2) / group.len() as f64)
                .sum();
            let variance_within = (total - between) / (points.len() - groups.len()).max(1) as f64;
            self.explained[index] += between - (groups.len() - 1) as f64 * variance_within;
        }
    }
}
