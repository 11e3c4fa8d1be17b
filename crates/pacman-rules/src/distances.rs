//! True distances between all cells.

use maze_graph::Maze;

use crate::Cell;

/// The fewest steps from each cell to each other. One-way walls make the two ways differ.
#[derive(Clone, Debug)]
pub struct Distances {
    area: usize,
    steps: Box<[u16]>,
}

impl Distances {
    /// The distance where there is no route. It is larger than any other, yet safe to add up.
    pub const UNREACHABLE: u32 = u16::MAX as u32;

    pub(crate) fn new(maze: &Maze) -> Self {
        let cells = (0..maze.area()).map(maze_graph::Cell::new);
        let mut steps = Vec::with_capacity(maze.area().pow(2));
        for from in cells.clone() {
            let routes = maze.routes_from(from);
            let distances = cells.clone().map(|to| routes.distance(to));
            steps.extend(distances.map(|found| found.map_or(u16::MAX, |length| length as u16)));
        }
        Self { area: maze.area(), steps: steps.into() }
    }

    /// The fewest steps from `from` to `to`, or [`UNREACHABLE`](Self::UNREACHABLE).
    #[inline]
    pub fn between(&self, from: Cell, to: Cell) -> u32 {
        self.steps[from.index() * self.area + to.index()].into()
    }
}
