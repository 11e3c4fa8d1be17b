//! Choosing a solver.

use crate::{Problem, Run, Solution, exact, genetic, lin_kernighan};

/// Without a time limit, the genetic algorithm takes a few seconds on this many cities.
const MOST_CITIES_TO_EVOLVE: usize = 3000;

/// The best choice for the problem's size and the time given.
///
/// That is a proven optimum when one comes cheaply, as it always does up to 22 cities;
/// [`genetic`] if there is time for a population to converge; and otherwise [`lin_kernighan`].
/// A budget of work is in the chosen solver's unit.
pub fn auto(problem: &Problem, run: &Run) -> Solution {
    let watch = run.start();
    if let Some(solution) = exact::if_small(problem, run) {
        return solution;
    }
    let run = watch.time_left().map_or(*run, |left| run.time(left));
    let evolves = match run.time {
        Some(time) => time.as_secs_f64() * run.threads as f64 >= break_even(problem.cities()),
        None => problem.cities() <= MOST_CITIES_TO_EVOLVE,
    };
    let evolved = evolves.then(|| genetic(problem, &run).ok()).flatten();
    evolved.unwrap_or_else(|| lin_kernighan(problem, &run))
}

/// About how many seconds the genetic algorithm needs to overtake Lin-Kernighan: a fit to TSPLIB
/// from 442 to 18,512 cities. It overtakes sooner on clustered cities, and later on uniform ones.
fn break_even(cities: usize) -> f64 {
    (0.02 * (cities as f64 / 1000.0).powf(2.25)).max(0.06)
}
