//! Or-opt (Or, 1976): move a few consecutive stops to a better place.

use super::cycle::{Change, Cycle, improve};
use super::large;
use crate::run::Watch;
use crate::{Error, Problem, Run, Solution, Stop};

/// The most stops that move together.
pub(super) const LONGEST_STRETCH: usize = 3;

/// Moves stretches of one to three `stops` elsewhere, either way round, until no move helps.
///
/// Beyond 1,000 cities with coordinates, it tries only the moves that shorten an edge at an end of
/// the stretch. A unit of work is one move tried.
///
/// # Errors
/// If `stops` is not a tour of the problem.
pub fn or_opt(problem: &Problem, stops: &[usize], run: &Run) -> Result<Solution, Error> {
    improve(problem, stops, run, |cycle, watch| match large::suits(cycle.weights) {
        true => large::descend(cycle, watch, large::relocations),
        false => descend(cycle, watch),
    })
}

pub(super) fn descend(cycle: &mut Cycle, watch: &Watch) -> Result<(), Stop> {
    let places = cycle.len();
    loop {
        let before = cycle.weight();
        for first in 1..places {
            for last in first..places.min(first + LONGEST_STRETCH) {
                for after in (0..first - 1).chain(last + 1..places) {
                    for reversed in [false, true] {
                        let change = Change::Relocate { first, last, after, reversed };
                        cycle.improve_by(change, watch)?;
                    }
                }
                watch.spend(2 * (places + first - last - 2) as u64)?;
            }
        }
        if cycle.weight() == before {
            return Ok(());
        }
        cycle.report(watch);
    }
}
