//! The double bridge: a change that no sequential exchange can take back in one go.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Neighbours;
use super::cycle::PINNED;
use super::exchange::Exchange;
use super::search::Search;
use crate::run::Rng;

/// Cuts four edges near `origin`, each found by a random walk of `steps` over `neighbours`
/// (Applegate, Cook and Rohe, 2003), and joins them crosswise. Does nothing if they are not four.
pub(super) fn double_bridge(
    search: &mut Search,
    neighbours: &Neighbours,
    origin: u32,
    steps: usize,
    rng: &mut Rng,
) {
    let cycle = &mut search.cycle;
    let mut cuts: Vec<(u32, u32, u32)> = Vec::with_capacity(4);
    let mut node = origin;
    for _ in 0..16 {
        let next = cycle.next(node);
        if next.weight != PINNED && cuts.iter().all(|cut| cut.1 != node) {
            cuts.push((cycle.order.position(node), node, next.node));
        }
        if cuts.len() == 4 {
            break;
        }
        for _ in 0..rng.random_range(1..=steps) {
            node = neighbours.of(node as usize).choose(rng).map_or(next.node, |other| other.node);
        }
    }
    if cuts.len() < 4 {
        return;
    }

    cuts.sort_unstable();
    let mut exchange = Exchange::new();
    for (edge, &(_, before, after)) in cuts.iter().enumerate() {
        exchange.set_last(edge, before, after);
    }
    // What came after each cut now follows what came before the cut opposite.
    let mate = |end: usize| (end + 3) % 8;
    if exchange.connects(&cycle.order, mate) {
        cycle.exchange(&exchange, mate);
        exchange.ends().iter().for_each(|&node| search.wake(node));
    }
}
