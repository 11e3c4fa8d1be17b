//! Steepest descent: look at every neighbour of the tour, and go to the best.

use super::cycle::{Change, improve};
use crate::{Error, Problem, Run, Solution};

/// Which tours count as the neighbours of a tour. The first stop of a closed tour stays first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// Two stops change places.
    Swap,
    /// A stretch is walked backwards.
    Reverse,
    /// One stop moves elsewhere.
    Relocate,
}

impl Neighbourhood {
    /// The change that takes the stop at place `from` to place `to`, if no other pair names it.
    fn change(self, from: usize, to: usize) -> Option<Change> {
        match self {
            Self::Swap => (from < to).then_some(Change::Swap { first: from, last: to }),
            Self::Reverse => (from < to).then_some(Change::Reverse { first: from, last: to }),
            Self::Relocate => {
                let after = if to < from { to - 1 } else { to };
                let change = Change::Relocate { first: from, last: from, after, reversed: false };
                (from != to).then_some(change)
            }
        }
    }
}

/// Goes from `stops` to their best neighbour, again and again, until no neighbour is shorter.
///
/// Each step looks at some n² neighbours, so this suits up to a few thousand cities. A unit of work
/// is one pair of places looked at.
///
/// # Errors
/// If `stops` is not a tour of the problem.
pub fn local_search(
    problem: &Problem,
    stops: &[usize],
    neighbourhood: Neighbourhood,
    run: &Run,
) -> Result<Solution, Error> {
    improve(problem, stops, run, |cycle, watch| {
        loop {
            let (mut best, mut best_delta) = (None, 0);
            let looked = (1..cycle.len()).try_for_each(|from| {
                for change in (1..cycle.len()).filter_map(|to| neighbourhood.change(from, to)) {
                    let delta = cycle.delta(change);
                    if delta < best_delta {
                        (best, best_delta) = (Some(change), delta);
                    }
                }
                watch.spend(cycle.len() as u64 - 1)
            });
            let Some(change) = best else { return looked };
            cycle.apply(change);
            looked?;
            cycle.report(watch);
        }
    })
}
