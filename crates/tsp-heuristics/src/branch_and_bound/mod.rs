//! Branch and bound on 1-trees (Held and Karp, 1971; Volgenant and Jonker, 1982).
//!
//! The cycles are split by whether they use an edge, and each part is split again, until its lower
//! bound shows that it holds nothing lighter than the best cycle so far.
//!
//! Read this file, then `one_tree.rs` for the bound, and `subproblem.rs` for the parts.

mod one_tree;
mod subproblem;

use std::collections::HashMap;

use crate::exact::{Best, prove};
use crate::problem::check_size;
use crate::weights::edges;
use crate::{Error, Problem, Run, Solution, Stop, lin_kernighan};
use one_tree::{MAX_PENALTY, OneTree};
use subproblem::{Rule, Subproblem};

/// The most cities that [`branch_and_bound`] takes.
pub const MAX_BRANCH_AND_BOUND_CITIES: usize = 100;

/// A part inherits good penalties, so it need not search for them as long as the whole.
const IDLE_LIMIT_IN_A_PART: usize = 5;
/// The most paths remembered, at some 100 bytes each.
const MOST_WALKED: usize = 1 << 20;

/// The shortest tour, by branch and bound. Its time depends on the distances, and can be long
/// beyond some 50 cities. A unit of work is one 1-tree.
///
/// # Errors
/// If there are more than [`MAX_BRANCH_AND_BOUND_CITIES`].
pub fn branch_and_bound(problem: &Problem, run: &Run) -> Result<Solution, Error> {
    check_size("branch and bound", problem.cities(), MAX_BRANCH_AND_BOUND_CITIES)?;
    Ok(prove(problem, run, |best| {
        let problem = best.problem;
        let (whole, matrix) = Subproblem::whole(&problem.weights);
        let weight_unit = matrix.iter().copied().fold(0, greatest_common_divisor).max(1);
        let mut search = Search { matrix, weight_unit, best, walked: HashMap::new() };
        let mut penalties = vec![0; whole.nodes];
        let idle_limit = whole.nodes;
        if search.bound(&whole, &mut penalties, idle_limit)?.is_none() {
            return Ok(());
        }
        // The lighter the best cycle, the sooner a part is dropped, so a good one is worth its time.
        let brief =
            search.best.context.time_left().map_or(Run::new(), |left| Run::new().time(left));
        let good = lin_kernighan(problem, &brief.work(whole.nodes as u64)).tour;
        if let Ok(cycle) = problem.cycle_of(good.stops()) {
            search.best.offer(&cycle);
        }
        match problem.start.filter(|_| problem.is_symmetric()) {
            Some(start) => search.extend(whole, penalties, (1 << problem.cities(), start), 0),
            None => search.explore(whole, penalties, idle_limit),
        }
    }))
}

struct Search<'a, 'b> {
    matrix: Vec<i64>,
    /// Every weight is a multiple of this, so a lighter cycle is lighter by at least as much.
    weight_unit: i64,
    best: &'a mut Best<'b>,
    /// The lightest path searched so far through each set of nodes to one more.
    walked: HashMap<(u128, usize), i64>,
}

impl Search<'_, '_> {
    fn explore(
        &mut self,
        mut part: Subproblem,
        mut penalties: Vec<i64>,
        idle_limit: usize,
    ) -> Result<(), Stop> {
        let Some(tree) = self.bound(&part, &mut penalties, idle_limit)? else { return Ok(()) };
        let room = self.worth_finding() - tree.bound;
        tree.forbid_dear_edges(&self.matrix, &mut part, &penalties, room);

        // A cycle cannot have all the tree's edges at its busiest node. Split on the first it lacks.
        let node = (0..part.nodes).max_by_key(|&node| tree.degrees[node]).unwrap_or(0);
        let mut others: Vec<usize> = tree.neighbours(node).collect();
        others.sort_by_key(|&other| -(self.matrix[node * part.nodes + other] + penalties[other]));
        for other in others {
            if part.is_free(node, other) {
                let mut without = part.clone();
                without.forbid(node, other);
                self.explore(without, penalties.clone(), IDLE_LIMIT_IN_A_PART)?;
                part.require(node, other);
            }
        }
        self.explore(part, penalties, IDLE_LIMIT_IN_A_PART)
    }

    /// Splits a path with a fixed start by where it goes next. Of the paths through the same nodes
    /// to the same last one, only the lightest matters. That removes the many ties of a maze.
    fn extend(
        &mut self,
        mut part: Subproblem,
        mut penalties: Vec<i64>,
        (before, last): (u128, usize),
        weight: i64,
    ) -> Result<(), Stop> {
        if self.walked.get(&(before, last)).is_some_and(|&lightest| lightest <= weight) {
            return Ok(());
        }
        if self.walked.len() < MOST_WALKED {
            self.walked.insert((before, last), weight);
        }
        while let Some(tree) = self.bound(&part, &mut penalties, IDLE_LIMIT_IN_A_PART)? {
            let room = self.worth_finding() - tree.bound;
            tree.forbid_dear_edges(&self.matrix, &mut part, &penalties, room);
            let rules = part.rules_at(last);
            let edges = &self.matrix[last * part.nodes..];
            let onward = (0..part.nodes - 1)
                .filter(|&next| before & (1 << next) == 0 && rules[next] != Rule::Forbidden)
                .min_by_key(|&next| (rules[next] as i8, edges[next] + penalties[next]));
            let Some(next) = onward else { break };
            let mut with = part.clone();
            let longer = weight + edges[next];
            with.require(last, next);
            self.extend(with, penalties.clone(), (before | (1 << last), next), longer)?;
            if !part.is_free(last, next) {
                break;
            }
            part.forbid(last, next);
        }
        Ok(())
    }

    /// Raises the penalties of nodes with too many edges and lowers those with too few, in steps
    /// that halve after `idle_limit` tries without gain. Returns the 1-tree with the highest bound,
    /// or `None` if the part needs no more search.
    fn bound(
        &mut self,
        part: &Subproblem,
        penalties: &mut Vec<i64>,
        idle_limit: usize,
    ) -> Result<Option<OneTree>, Stop> {
        let upper = self.upper_bound();
        let worth_finding = self.worth_finding();
        let mut highest = None::<OneTree>;
        let mut trial = penalties.clone();
        let mut step_factor = 1.5;
        let mut idle = 0;
        for _ in 0..40 * idle_limit {
            self.best.context.spend(1)?;
            let tree = OneTree::lightest(&self.matrix, part, &trial);
            let Some(tree) = tree.filter(|tree| tree.bound <= worth_finding) else {
                return Ok(None);
            };
            let excess: i64 = tree.degrees.iter().map(|degree| (degree - 2).pow(2)).sum();
            if excess == 0 {
                self.offer(&tree);
                return Ok(None);
            }
            let gains = highest.as_ref().is_none_or(|highest| tree.bound > highest.bound);
            if gains {
                penalties.clone_from(&trial);
            }
            let step = (step_factor * (upper - tree.bound) as f64 / excess as f64) as i64;
            for (penalty, degree) in trial.iter_mut().zip(&tree.degrees) {
                *penalty = (*penalty + step * (degree - 2)).clamp(-MAX_PENALTY, MAX_PENALTY);
            }
            if gains {
                highest = Some(tree);
                idle = 0;
            } else {
                idle += 1;
            }
            if idle == idle_limit {
                step_factor /= 2.0;
                idle = 0;
            }
            if step_factor < 0.5 / idle_limit as f64 {
                break;
            }
        }
        Ok(highest)
    }

    fn upper_bound(&self) -> i64 {
        let weights = &self.best.problem.weights;
        edges(&self.best.cycle).map(|(from, to)| weights.undiscounted(from, to)).sum()
    }

    /// The heaviest that a better cycle can be.
    fn worth_finding(&self) -> i64 {
        let upper = self.upper_bound();
        let weights = &self.best.problem.weights;
        let margin = self.best.precision.margin(weights.to_distance(upper));
        upper - self.weight_unit.max(weights.weight_of(margin))
    }

    /// Takes a 1-tree that is a cycle.
    fn offer(&mut self, tree: &OneTree) {
        let count = self.best.cycle.len();
        // A split node is left by its second half.
        let mut cycle = if tree.degrees.len() > count { vec![0, count] } else { vec![0] };
        while let Some(next) = tree.neighbours(cycle[cycle.len() - 1]).find(|n| !cycle.contains(n))
        {
            cycle.push(next);
        }
        cycle.retain(|&node| node < count);
        self.best.offer(&cycle);
    }
}

fn greatest_common_divisor(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
