//! The Held-Karp lower bound: the lightest 1-tree, under penalties that make it heavy.
//!
//! Penalties are sought on a sparse graph, which is quick but proves nothing. Now and then the
//! lightest 1-tree over all edges is found. That is a proof, and its edges join the sparse graph.

mod clusters;
mod complete;

use crate::clock::Stopwatch;
use crate::distances::{Distances, EXACT_SUMS};
use crate::run::RunContext;
use crate::tuned::{Neighbours, OneTrees, Undirected, random_local_optimum};
use crate::{Problem, Run, Stop, exhaustive};
use clusters::Clusters;
use complete::Complete;

const NEIGHBOURS: usize = 5;
const PROOFS: usize = 12;
/// The first and the last step, as shares of the distances nearby.
const FIRST_STEP: f64 = 0.1;
const LAST_STEP: f64 = 0.001;
/// The share of the previous direction that a step keeps, which damps zigzags.
const MOMENTUM: f64 = 0.7;
/// Keeps sums of weights and penalties in range.
const MAX_PENALTY: i64 = 1 << 56;

/// A length that no tour is shorter than, typically about 1% below the optimum. It is rounded up if
/// the distances are whole. A run that is stopped early gives a lower bound too, but a weaker one.
///
/// A unit of work is one 1-tree. Points in the plane take some n log n steps for each; a matrix or
/// a metric of your own needs a dozen passes over all pairs of cities as well.
pub fn lower_bound(problem: &Problem, run: &Run) -> f64 {
    if problem.cities() <= 4
        && let Ok(best) = exhaustive(problem, &Run::new())
        && best.stop == Stop::Optimal
        && best.tour.length() < EXACT_SUMS
    {
        return best.tour.length();
    }
    if !problem.weights.is_compressed() {
        return bound_by_weights(problem, run);
    }
    // Compressed weights give the better bound if a tour can avoid the huge distances, and plain
    // ones if it cannot.
    let context = run.start();
    let first_half = run.time.map_or(*run, |time| run.time(time / 2));
    let compressed = bound_by_weights(problem, &first_half);
    let rest = context.time_left().map_or(*run, |left| run.time(left));
    compressed.max(bound_by_weights(&problem.cut_at(f64::INFINITY), &rest))
}

fn bound_by_weights(problem: &Problem, run: &Run) -> f64 {
    let context = run.start();
    if problem.weights.nodes() < 3 || context.check().is_err() {
        return 0.0;
    }
    let graph = Undirected::new(problem);
    let mut proven = 0;
    // Whatever stops the search, what it has proven stands.
    let _ = raise(&graph, &mut proven, &context);
    let bound = graph.to_distance(proven);
    // A tour's length is a sum of floats, which may come out a little low.
    if bound < EXACT_SUMS && are_whole(problem) { bound.ceil() } else { bound * (1.0 - 1e-12) }
}

fn raise(graph: &Undirected, proven: &mut i64, context: &RunContext) -> Result<(), Stop> {
    let nodes = graph.nodes();
    let complete = Complete::new(graph, context)?;
    let mut penalties = vec![0; nodes];
    let mut tree = Vec::new();
    let began = Stopwatch::start();
    let ending = complete.lightest(&penalties, &mut tree, context);
    // Without penalties no edge is negative, so even a part of the tree is a bound.
    *proven = tree.iter().map(|&(a, b)| graph.weight(a, b)).sum();
    ending.and_then(|()| context.spend(1))?;
    let proof_time = began.elapsed();
    // Building the sparse graph takes about as long as a proof, and parts of it cannot be interrupted.
    if context.time_left().is_some_and(|left| left < 4 * proof_time) {
        return Err(Stop::Time);
    }

    let neighbours = Neighbours::unless_stopped(graph, NEIGHBOURS, || context.check())?;
    let cycle = random_local_optimum(graph, &neighbours, &mut context.rng(0), context);
    context.check()?;
    let mut sparse = OneTrees::new(graph, &neighbours, &cycle);
    let clusters = Clusters::new(graph, &tree, &cycle);
    let mut direction = vec![0.0; nodes];

    let rounds = (30_000_000 / nodes).clamp(300, 3000).min(40 * nodes);
    let rounds = context.run.work.map_or(rounds as u64, |work| work.min(rounds as u64)) as f64;
    let began = Stopwatch::start();
    let time = context.time_left();
    let time = time.map(|left| left.saturating_sub(2 * proof_time).mul_f64(0.95));
    // Proofs get at most a third of the time.
    let affordable = time.map(|time| (time.div_duration_f64(proof_time) / 3.0) as usize);
    let proofs = affordable.unwrap_or(PROOFS).clamp(1, PROOFS);
    let mut round = 0.0;
    let mut progress = 0.0;

    for proof in 1..=proofs {
        sparse.add(graph, &tree);
        let mut best = (i64::MIN, penalties.clone());
        while progress < proof as f64 / proofs as f64 {
            context.check()?;
            let edges = sparse.lightest(&penalties).map(|edge| (edge.ends, edge.weight));
            let edges = edges.map(|([a, b], weight)| (a as usize, b as usize, weight));
            let (bound, excess) = weigh(edges, &penalties);
            if bound > best.0 {
                best.0 = bound;
                best.1.copy_from_slice(&penalties);
            }
            let step = FIRST_STEP * (LAST_STEP / FIRST_STEP).powf(progress);
            for (node, push) in clusters.pushes(&excess).into_iter().enumerate() {
                direction[node] = MOMENTUM * direction[node] + (1.0 - MOMENTUM) * push;
                let penalty = penalties[node].saturating_add((step * direction[node]) as i64);
                penalties[node] = penalty.clamp(-MAX_PENALTY, MAX_PENALTY);
            }
            round += 1.0;
            let of_time = time.map_or(0.0, |time| began.elapsed().div_duration_f64(time));
            progress = (round / rounds).max(of_time);
        }
        complete.lightest(&best.1, &mut tree, context)?;
        let edges = tree.iter().map(|&(a, b)| (a, b, graph.weight(a, b)));
        *proven = weigh(edges, &best.1).0.max(*proven);
    }
    Ok(())
}

/// The bound that a 1-tree gives, and how many edges more than two it has at each node.
fn weigh(tree: impl Iterator<Item = (usize, usize, i64)>, penalties: &[i64]) -> (i64, Vec<i32>) {
    let mut bound = 0_i128;
    let mut excess = vec![-2; penalties.len()];
    for (a, b, weight) in tree {
        excess[a] += 1;
        excess[b] += 1;
        bound += i128::from(weight);
    }
    for (&penalty, &excess) in penalties.iter().zip(&excess) {
        bound += i128::from(penalty) * i128::from(excess);
    }
    (i64::try_from(bound).unwrap_or(i64::MIN), excess)
}

fn are_whole(problem: &Problem) -> bool {
    /// A closure cannot be asked but pair by pair.
    const MOST_TO_ASK: usize = 1000;
    match problem.weights.distances() {
        metric @ Distances::Space { .. } if problem.cities() <= MOST_TO_ASK => {
            (0..problem.cities()).all(|a| (0..a).all(|b| metric.between(a, b).fract() == 0.0))
        }
        distances => distances.are_whole(),
    }
}
