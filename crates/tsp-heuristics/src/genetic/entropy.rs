//! How varied a population's edges are.

use super::links::{Change, Edge, Links};

/// How many tours have each edge. The entropy is the sum of `-p ln p` over the edges, where `p` is
/// the share of the tours that have the edge.
pub(super) struct EdgeCounts {
    /// For each node, its higher neighbours in any tour, with their counts.
    counts: Vec<Vec<(u32, u32)>>,
    /// What the entropy gains, up to a constant and a factor, when a count goes from `i` to `i + 1`.
    steps: Vec<f64>,
}

impl EdgeCounts {
    pub(super) fn new(nodes: usize, tours: &[Links]) -> Self {
        let term = |count: usize| -(count as f64) * (count.max(1) as f64).ln();
        let steps = (0..=tours.len()).map(|count| term(count + 1) - term(count)).collect();
        let mut counts = Self { counts: vec![Vec::new(); nodes], steps };
        tours.iter().flat_map(Links::edges).for_each(|edge| counts.add(edge));
        counts
    }

    pub(super) fn add(&mut self, [a, b]: Edge) {
        let list = &mut self.counts[a.min(b) as usize];
        match list.iter_mut().find(|entry| entry.0 == a.max(b)) {
            Some(entry) => entry.1 += 1,
            None => list.push((a.max(b), 1)),
        }
    }

    pub(super) fn remove(&mut self, [a, b]: Edge) {
        let list = &mut self.counts[a.min(b) as usize];
        let at = list.iter().position(|entry| entry.0 == a.max(b)).expect("the edge was counted");
        list[at].1 -= 1;
        if list[at].1 == 0 {
            list.swap_remove(at);
        }
    }

    fn count(&self, [a, b]: Edge) -> usize {
        let entry = self.counts[a.min(b) as usize].iter().find(|entry| entry.0 == a.max(b));
        entry.map_or(0, |entry| entry.1 as usize)
    }

    /// The entropy lost, times the number of tours, if one tour is changed.
    pub(super) fn loss(&self, change: &Change) -> f64 {
        let lost: f64 = change.removed.iter().map(|&edge| self.steps[self.count(edge) - 1]).sum();
        lost - change.added.iter().map(|&edge| self.steps[self.count(edge)]).sum::<f64>()
    }

    /// The mean number of edges that one of the `tours` has and another lacks.
    pub(super) fn mean_difference(&self, tours: usize) -> f64 {
        let tours = tours as u64;
        let counts = self.counts.iter().flatten().map(|entry| u64::from(entry.1));
        let differences: u64 = counts.map(|count| count * (tours - count)).sum();
        differences as f64 / (tours * (tours - 1)).max(1) as f64
    }
}
