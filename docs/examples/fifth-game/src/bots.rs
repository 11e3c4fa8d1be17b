//! The built-in riders.

use game_core::scene::Place;
use game_core::{Bot, BotRng};
use rand::seq::IteratorRandom;

use crate::rules::{State, Trails, View, Way};

/// Makes any move that hits nothing.
#[derive(Default)]
pub struct Random;

impl Bot<Trails> for Random {
    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Way {
        view.safe_moves().choose(rng).map_or(Way::North, |(way, _)| way)
    }
}

/// Moves to where the most free cells lie within `sight` steps.
pub struct Roomy {
    pub sight: u32,
}

impl Roomy {
    /// Counts by a breadth-first search, one ring of cells at a time.
    fn room(&self, state: &State, from: Place) -> usize {
        let mut seen = vec![from];
        let mut ring = 0..1;
        for _ in 0..self.sight {
            for index in ring.clone() {
                for way in Way::ALL {
                    let next = state.free_cell(seen[index], way);
                    seen.extend(next.filter(|next| !seen.contains(next)));
                }
            }
            ring = ring.end..seen.len();
        }
        seen.len()
    }
}

impl Bot<Trails> for Roomy {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Way {
        let best = view.safe_moves().max_by_key(|&(_, cell)| self.room(view.state, cell));
        best.map_or(Way::North, |(way, _)| way)
    }
}
