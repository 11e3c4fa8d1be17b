//! Descent by fixed-radius search (Bentley, 1992). A change that helps replaces some edge by a
//! shorter one, so a city need only try the cities that are nearer than its neighbours in the tour.

use crate::Stop;
use crate::regions::{Found, Regions, square};
use crate::run::Watch;
use crate::textbook::cycle::{Change, Cycle};

/// Applies the `changes` that join two places and help, until there is none.
pub(in crate::textbook) fn descend<const N: usize>(
    cycle: &mut Cycle,
    watch: &Watch,
    changes: impl Fn(usize, usize, usize) -> [Option<Change>; N],
) -> Result<(), Stop> {
    let (weights, distances) = (cycle.weights, cycle.weights.distances());
    let Some(regions) = Regions::new(distances, || watch.check())? else { return Ok(()) };
    loop {
        let before = cycle.weight();
        for city in 0..distances.cities() {
            let Some(here) = distances.position(city) else { continue };
            loop {
                let (place, mut tried) = (cycle.place_of(city), 0);
                let mut helpful = |other: usize| {
                    let changes = changes(place, cycle.place_of(other), cycle.len());
                    let deltas = changes.into_iter().flatten().map(|it| (cycle.delta(it), it));
                    let best = deltas.inspect(|_| tried += 1).min_by_key(|&(delta, _)| delta);
                    best.filter(|&(delta, _)| delta < 0).map(|(_, change)| change)
                };
                let beside = [place + 1, place.checked_sub(1).unwrap_or(cycle.len() - 1)];
                let radius = (beside.map(|place| cycle.at(place)).into_iter())
                    .filter(|&other| !weights.is_pinned(city, other))
                    .filter_map(|other| Some(square(here, distances.position(other)?)))
                    .fold(0.0, f64::max);

                let mut chosen = weights.gap().and_then(&mut helpful);
                regions.search(here, &mut |found, point| {
                    let wanted = chosen.is_none() && square(here, point) < radius;
                    match found {
                        Found::City(other) if wanted && other != city => chosen = helpful(other),
                        _ => {}
                    }
                    wanted
                });
                watch.spend(tried)?;
                let Some(change) = chosen else { break };
                cycle.apply(change);
            }
        }
        if cycle.weight() == before {
            return Ok(());
        }
        cycle.report(watch);
    }
}
