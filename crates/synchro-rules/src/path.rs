//! The contest's pathfinder.

use std::collections::VecDeque;

use crate::{Board, CELLS, Cell, Direction, Tile};

/// This order decides between paths of equal length. It is not that of the action codes.
const SEARCH_ORDER: [Direction; 4] =
    [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

impl Board {
    /// The shortest path that the contest's `calculer_chemin` gives, by breadth-first search.
    ///
    /// Only walls are in its way. It is empty if `start` is `end`, and `None` if there is no path
    /// or either cell is off the board.
    pub fn path(&self, start: Cell, end: Cell) -> Option<Vec<Direction>> {
        if usize::from(start.max(end)) >= CELLS {
            return None;
        }
        let mut came_from = [None; CELLS];
        let mut queue = VecDeque::with_capacity(CELLS);
        let mut cell = start;
        while cell != end {
            for direction in SEARCH_ORDER {
                let Some(next) = direction.step(cell) else { continue };
                let is_new = next != start && came_from[usize::from(next)].is_none();
                if is_new && self[next] != Tile::Wall {
                    came_from[usize::from(next)] = Some((cell, direction));
                    queue.push_back(next);
                }
            }
            cell = queue.pop_front()?;
        }

        let mut path = Vec::new();
        while let Some((previous, direction)) = came_from[usize::from(cell)] {
            path.push(direction);
            cell = previous;
        }
        path.reverse();
        Some(path)
    }
}
