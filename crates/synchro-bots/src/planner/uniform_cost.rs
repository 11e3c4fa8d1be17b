//! The textbook search, on the engine's own positions. The tuned one is tested against it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use synchro_rules::{Action, Position};

use super::{Plan, TrapPrice};

/// The cheapest plan if no hazard appears, by uniform-cost search.
///
/// It is `None` if there is no plan, or if the search meets more than `limit` positions, as it
/// will from the start of most games.
pub fn uniform_cost(start: Position, trap_price: TrapPrice, limit: usize) -> Option<Plan> {
    // Each way found to a position, with the way that it extends and the action that does so.
    let mut ways: Vec<(Position, Option<(usize, Action)>)> = vec![(start, None)];
    let mut cheapest = HashMap::from([(start, 0)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, way))) = frontier.pop() {
        let (position, mut last) = ways[way];
        if cost > cheapest[&position] {
            continue;
        }
        if position.is_solved() {
            let mut actions = Vec::new();
            while let Some((previous, action)) = last {
                actions.push(action);
                last = ways[previous].1;
            }
            actions.reverse();
            return Some(Plan { actions, cost, is_optimal: true });
        }
        if cheapest.len() > limit {
            return None;
        }
        for action in Action::USUAL {
            let mut next = position;
            let cost = cost + trap_price.charge(&mut next, action);
            if cheapest.get(&next).is_none_or(|&known| cost < known) {
                cheapest.insert(next, cost);
                frontier.push(Reverse((cost, ways.len())));
                ways.push((next, Some((way, action))));
            }
        }
    }
    None
}
