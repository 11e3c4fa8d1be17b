//! A maze as Python lists it.

use std::collections::HashSet;

use arena_contest::Error;
use pyrat_rules::{Cell, FixedMaze, MAX_SIDE, Maze, Move};
use serde::{Deserialize, Serialize};

/// Each cell with its neighbours and their weights, all in the order that players see.
#[derive(Deserialize, Serialize)]
pub(crate) struct Listing {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) cells: Vec<(usize, Vec<(usize, u32)>)>,
}

impl Listing {
    #[cfg(feature = "cli")]
    pub(crate) fn of(board: &pyrat_rules::Board) -> Self {
        let maze = board.maze();
        let exits = |&cell: &Cell| {
            (cell.index(), maze.passages(cell).map(|way| (way.to.index(), way.weight)).collect())
        };
        let cells = board.cell_order().iter().map(exits).collect();
        Self { width: maze.width(), height: maze.height(), cells }
    }

    pub(crate) fn fixed(&self, cheese: Vec<Cell>) -> Result<FixedMaze, Error> {
        if self.width.max(self.height) > MAX_SIDE {
            return Err(Error::input(format!("a maze has at most {MAX_SIDE} cells a side")));
        }
        let mut maze = Maze::new(self.width, self.height).map_err(Error::input)?;
        let order: Vec<Cell> = self.cells.iter().map(|&(cell, _)| Cell::new(cell)).collect();
        let listed: HashSet<Cell> = order.iter().copied().collect();
        for hole in (0..maze.area()).map(Cell::new).filter(|cell| !listed.contains(cell)) {
            maze.make_hole(hole);
        }
        for (from, exits) in &self.cells {
            for &(to, weight) in exits {
                let mut sides = Move::DIRECTIONS.into_iter().filter_map(Move::direction);
                let side = sides
                    .find(|&side| maze.adjacent(Cell::new(*from), side) == Some(Cell::new(to)))
                    .ok_or_else(|| {
                        Error::input(format!("cells {from} and {to} are not side by side"))
                    })?;
                maze.open_one_way(Cell::new(*from), side, weight).map_err(Error::input)?;
            }
        }
        Ok(FixedMaze::new(maze, cheese).with_cell_order(&order))
    }
}
