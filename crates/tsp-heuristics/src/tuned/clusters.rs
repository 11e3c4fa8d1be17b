//! Telling clustered cities from scattered ones.

use super::one_tree::OneTrees;
use super::{Neighbours, Undirected, greedy_edge};
use crate::Problem;

/// An edge this many times the median is taken to join two clusters.
const LONG: i64 = 8;

/// Whether such edges make up more than a tenth of the minimum spanning tree.
pub(crate) fn is_clustered(problem: &Problem) -> bool {
    let graph = Undirected::new(problem);
    let mut trees =
        OneTrees::new(&graph, &Neighbours::new(&graph, 2), &greedy_edge::in_order(&graph));
    let mut weights: Vec<i64> =
        trees.lightest(&vec![0; graph.nodes()]).map(|edge| edge.weight).collect();
    weights.sort_unstable();
    let median = weights.get(weights.len() / 2).copied().unwrap_or(0);
    let long: i64 = weights.iter().filter(|&&weight| weight / LONG > median).sum();
    long > weights.iter().sum::<i64>() / 10
}
