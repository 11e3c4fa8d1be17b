//! Solvers that prove their tour the shortest, a file each.

mod branch_and_bound;
mod exhaustive;
mod held_karp;
mod one_tree;
mod subproblem;

pub use branch_and_bound::{MAX_BRANCH_AND_BOUND_CITIES, branch_and_bound};
pub use exhaustive::{MAX_EXHAUSTIVE_CITIES, exhaustive};
pub use held_karp::{MAX_HELD_KARP_CITIES, held_karp};

use crate::run::Watch;
use crate::textbook::decent_cycle;
use crate::{Problem, Run, Solution, Stop};

/// A proven optimum if one comes cheaply, as it does for up to 22 cities unless the run is stopped.
/// The run's budget of work is left alone.
pub(crate) fn if_small(problem: &Problem, run: &Run) -> Option<Solution> {
    const ALWAYS: usize = 22;
    const SOMETIMES: usize = 50;
    /// A 1-tree weighs every edge once.
    const EDGES_TO_WEIGH: usize = 20_000_000;

    let cities = problem.cities();
    if cities > SOMETIMES {
        return None;
    }
    let watch = run.start();
    let nodes = (cities + 1) * if problem.is_symmetric() { 1 } else { 2 };
    let mut attempt = run.work((EDGES_TO_WEIGH / (nodes * nodes)) as u64);
    if cities > ALWAYS {
        // Most of the time is kept for the heuristics, which will be needed if this fails.
        attempt.time = run.time.map(|time| time / 4);
    }
    let mut solution = branch_and_bound(problem, &attempt).ok()?;
    if solution.stop == Stop::Work && cities <= ALWAYS {
        (attempt.work, attempt.time) = (None, watch.time_left().map(|time| time.mul_f64(0.9)));
        solution = held_karp(problem, &attempt).ok()?;
    }
    (solution.stop == Stop::Optimal).then_some(solution)
}

/// The lightest cycle so far. It starts as a good one, so that a search cut short has an answer.
struct Best<'a> {
    problem: &'a Problem,
    watch: Watch<'a>,
    cycle: Vec<usize>,
    weight: i64,
}

impl<'a> Best<'a> {
    /// Runs `search`, whose `Ok` means that it has ruled out every lighter cycle.
    fn prove(
        problem: &'a Problem,
        run: &Run<'a>,
        search: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Solution {
        let mut best = Self { problem, watch: run.start(), cycle: Vec::new(), weight: i64::MAX };
        best.offer(&decent_cycle(problem));
        // Three nodes make two cycles at most, and 2-opt has tried both.
        let trivial = best.cycle.len() <= 3;
        let ending =
            if trivial { Ok(()) } else { best.watch.spend(0).and_then(|()| search(&mut best)) };
        best.watch.finish(problem.tour_of(best.cycle), ending.err().unwrap_or(Stop::Optimal))
    }

    fn offer(&mut self, cycle: &[usize]) {
        let weight = self.problem.weights.cycle(cycle);
        if weight < self.weight {
            (self.cycle, self.weight) = (cycle.to_vec(), weight);
            self.watch.report(|| self.problem.tour_of(cycle.to_vec()).length());
        }
    }
}

/// The nodes that every cycle may be taken to begin with, and the others.
fn opening_and_rest(problem: &Problem) -> (Vec<usize>, Vec<usize>) {
    let first = problem.weights.gap().unwrap_or(0);
    let opening: Vec<usize> = std::iter::once(first).chain(problem.start).collect();
    let rest = (0..problem.weights.nodes()).filter(|node| !opening.contains(node)).collect();
    (opening, rest)
}
