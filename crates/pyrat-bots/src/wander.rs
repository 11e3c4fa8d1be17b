//! Players that do not look for the cheese, and find it by covering the maze.

use std::collections::HashSet;

use game_core::{Bot, BotRng};
use pyrat_rules::{Cell, Move, PyRat, View};
use rand::seq::IndexedRandom;

/// Plays any of the four directions, wall or not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl Bot<PyRat> for Random {
    fn choose(&mut self, _view: &View, rng: &mut BotRng) -> Move {
        Move::DIRECTIONS.choose(rng).copied().unwrap_or_default()
    }
}

/// Steps to a random unvisited neighbour, and plays like [`Random`] where there is none.
#[derive(Clone, Debug, Default)]
pub struct ImprovedRandom {
    visited: HashSet<Cell>,
}

impl Bot<PyRat> for ImprovedRandom {
    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Move {
        self.visited.insert(view.me().cell);
        explore(view, &self.visited, rng).unwrap_or_else(|| Random.choose(view, rng))
    }
}

/// Steps to a random unvisited neighbour, and retraces its steps to the last cell that has one.
/// This is a depth-first search done on foot, so it crosses no passage more than twice.
#[derive(Clone, Debug, Default)]
pub struct Backtrack {
    visited: HashSet<Cell>,
    trail: Vec<Cell>,
}

impl Bot<PyRat> for Backtrack {
    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Move {
        let here = view.me().cell;
        self.visited.insert(here);
        if let Some(onward) = explore(view, &self.visited, rng) {
            self.trail.push(here);
            return onward;
        }
        self.trail.pop().map_or(Move::Stay, |previous| view.move_between(here, previous))
    }
}

/// A random move to an unvisited neighbour, if there is one.
fn explore(view: &View, visited: &HashSet<Cell>, rng: &mut BotRng) -> Option<Move> {
    let unvisited =
        view.maze().passages(view.me().cell).filter(|passage| !visited.contains(&passage.to));
    let moves: Vec<Move> = unvisited.map(|passage| passage.direction.into()).collect();
    moves.choose(rng).copied()
}
