//! Node penalties that make the lightest 1-tree look like a tour (Held and Karp, 1971).
//!
//! This is a short climb on a fixed sparse graph, good enough to rank edges. [`crate::bound`]
//! climbs much longer, and checks its trees against all edges.

use crate::run::RunContext;
use crate::tuned::{OneTrees, Undirected};
use crate::weights::edges;

/// The first and the last step, as shares of a tour's mean edge.
const FIRST_STEP: f64 = 1.0;
const LAST_STEP: f64 = 0.01;
/// With fewer rounds than this, the steps keep to the middle of that range.
const FULL_ROUNDS: f64 = 80.0;
/// The share of the previous direction that a step keeps, which damps zigzags.
const MOMENTUM: f64 = 0.7;

/// Penalties after up to `rounds` subgradient steps, whose size follows the edges of `cycle`.
/// A node with too many edges in the 1-tree gets dearer, and a leaf cheaper.
pub(super) fn penalties(
    graph: &Undirected,
    trees: &mut OneTrees,
    cycle: &[usize],
    rounds: usize,
    context: &RunContext,
) -> Vec<i64> {
    let nodes = graph.nodes();
    let mut penalties = vec![0_i64; nodes];
    let mut direction = vec![0.0; nodes];
    let mut best_bound = i64::MIN;
    let mut best_penalties = penalties.clone();
    let mut excess = vec![0; nodes];
    let first = FIRST_STEP * (rounds as f64 / FULL_ROUNDS).min(1.0);
    let last = LAST_STEP * (FULL_ROUNDS / rounds as f64).max(1.0);
    let legs = edges(cycle).map(|(a, b)| graph.weight(a, b));
    let ordinary: i64 = legs.filter(|&leg| !graph.weights().is_huge(graph.to_distance(leg))).sum();
    let mut step = first * ordinary as f64 / nodes as f64;
    let decay = (last / first).powf(1.0 / rounds as f64);

    for _ in (0..rounds).take_while(|_| context.check().is_ok()) {
        excess.fill(-2_i32);
        let mut bound = 0;
        for edge in trees.lightest(&penalties) {
            edge.ends.iter().for_each(|&end| excess[end as usize] += 1);
            bound += edge.weight;
        }
        bound += penalties
            .iter()
            .zip(&excess)
            .map(|(penalty, &excess)| penalty * i64::from(excess))
            .sum::<i64>();
        if bound > best_bound {
            best_bound = bound;
            best_penalties.copy_from_slice(&penalties);
        }
        if excess.iter().all(|&excess| excess == 0) {
            break;
        }
        for ((penalty, direction), &excess) in penalties.iter_mut().zip(&mut direction).zip(&excess)
        {
            // The cap keeps the hub of a star from being thrown far.
            *direction = MOMENTUM * *direction + (1.0 - MOMENTUM) * f64::from(excess.min(4));
            *penalty += (step * *direction) as i64;
        }
        step *= decay;
    }
    best_penalties
}
