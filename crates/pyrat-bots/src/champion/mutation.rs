//! Random changes to a plan. Each makes a piece follow one that is near it.

use game_core::BotRng;
use rand::RngExt;

use super::pieces::{Piece, Pieces, slot};
use super::scenario::{Scenario, Situation};

/// Changes `plan`, or now and then leaves it as it is.
pub(super) fn mutate(
    plan: &mut Vec<Piece>,
    situation: &Situation,
    scenario: &Scenario,
    rng: &mut BotRng,
) {
    // The start of a plan is the part that will come true.
    let place = (rng.random::<f32>().powf(1.5_f32) * (plan.len() + 1) as f32) as usize;
    let place = place.min(plan.len());
    let Some(piece) = follower(&plan[..place], plan.get(place), situation, rng) else { return };
    let found = plan.iter().position(|&other| other == piece);
    match (rng.random_range(0..10.0_f32 as u32), found) {
        (0, _) => {
            let end = plan.len().min(place + rng.random_range(1..=3));
            plan.drain(place..end);
        }
        (1..=2, Some(found)) if found > place => plan[place..=found].reverse(),
        (3, Some(found)) if found > place => {
            plan.drain(place..found);
        }
        (4..=5, Some(found)) if found > place => {
            let end = rng.random_range(found..plan.len());
            plan[place..=end].rotate_left(found - place);
        }
        (1..=7, _) => {
            plan.retain(|&other| other != piece);
            plan.insert(place - usize::from(found.is_some_and(|found| found < place)), piece);
        }
        _ => {
            plan.truncate(place);
            plan.retain(|&other| other != piece);
            plan.push(piece);
            complete(plan, situation, scenario);
        }
    }
}

/// Makes a new plan, with any first piece.
pub(super) fn restart(
    plan: &mut Vec<Piece>,
    situation: &Situation,
    scenario: &Scenario,
    rng: &mut BotRng,
) {
    let (atlas, race) = (situation.atlas, &situation.race);
    let near = atlas.by_distance(race.runners[0].spot, race.left);
    plan.clear();
    plan.extend(near.take(rng.random_range(1..=12)).last());
    complete(plan, situation, scenario);
}

/// Adds the pieces that the bot would go on to in one scenario.
fn complete(plan: &mut Vec<Piece>, situation: &Situation, scenario: &Scenario) {
    let planned: Pieces = plan.iter().copied().collect();
    let mut rest = Vec::new();
    situation.play(scenario, plan, |piece| rest.push(piece));
    plan.extend(rest.into_iter().filter(|&piece| !planned.contains(piece)).take(64.0_f32 as usize));
}

/// A piece near the end of `start`, other than the `present` follower.
fn follower(
    start: &[Piece],
    present: Option<&Piece>,
    situation: &Situation,
    rng: &mut BotRng,
) -> Option<Piece> {
    let (atlas, race) = (situation.atlas, &situation.race);
    let spot = race.runners[0].spot;
    let mut among = race.left.and(atlas.at(spot).reachable);
    among = present.map_or(among, |&piece| among.without(piece));
    if rng.random_ratio(4, 5) {
        among = among.minus(start.iter().copied().collect());
    }
    let rank = 1 + (-2.5_f32 * (1.0 - rng.random::<f32>()).ln()) as usize;
    match start.last() {
        None => atlas.by_distance(spot, among).take(rank).last(),
        Some(&last) => {
            let near = atlas.neighbours[slot(last)].iter().copied();
            near.filter(|&piece| among.contains(piece)).take(rank).last()
        }
    }
}
