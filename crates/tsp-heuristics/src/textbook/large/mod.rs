//! What lets the textbook heuristics take large problems: they look only at nearby cities.

mod descent;
mod proposals;
mod unvisited;

pub(super) use descent::descend;
pub(super) use proposals::Proposals;
pub(super) use unvisited::Unvisited;

use super::cycle::Change;
use super::or_opt::LONGEST_STRETCH;
use crate::weights::Weights;

/// Up to here, looking at every pair of cities is quick enough.
const FEW_CITIES: usize = 1000;

/// Whether there are many cities, with positions to find the nearby ones by.
pub(super) fn suits(weights: &Weights) -> bool {
    weights.distances().cities() > FEW_CITIES && weights.distances().position(0).is_some()
}

/// The reversals that make neighbours of the stops at two different places.
pub(super) fn reversals(a: usize, b: usize, places: usize) -> [Option<Change>; 2] {
    let (low, high) = (a.min(b), a.max(b));
    let before = if low == 0 { (high, places - 1) } else { (low, high - 1) };
    [(low + 1, high), before]
        .map(|(first, last)| (first < last).then_some(Change::Reverse { first, last }))
}

/// The moves of a stretch that ends at place `a` which put that end beside place `b`.
pub(super) fn relocations(
    a: usize,
    b: usize,
    places: usize,
) -> [Option<Change>; 4 * LONGEST_STRETCH] {
    std::array::from_fn(|choice| relocation(a, b, places, choice))
}

fn relocation(a: usize, b: usize, places: usize, choice: usize) -> Option<Change> {
    let (others, a_is_first, behind_b) = (choice / 4, choice & 1 == 0, choice & 2 == 0);
    let (first, last) = if a_is_first { (a, a + others) } else { (a.checked_sub(others)?, a) };
    let after = if behind_b { b } else { b.checked_sub(1).unwrap_or(places - 1) };
    let fits = first > 0 && last < places && !(first - 1..=last).contains(&after);
    fits.then_some(Change::Relocate { first, last, after, reversed: a_is_first != behind_b })
}
