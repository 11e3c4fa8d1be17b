//! Inputs for the benchmarks.

use std::ops::RangeInclusive;

use maze_graph::{Cell, Direction, Maze};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// A connected maze: a random spanning tree, with each other wall then opened with probability
/// `loops`. A fifth of the passages weigh something in `mud`, and the others weigh 1.
///
/// # Panics
/// If [`Maze::new`] refuses the size, or `mud` includes zero.
pub fn muddy_maze(
    (width, height): (usize, usize),
    loops: f64,
    mud: RangeInclusive<u32>,
    seed: u64,
) -> Maze {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut maze = Maze::new(width, height).expect("the size is valid");
    let mut walls: Vec<(Cell, Direction)> =
        maze.cells().flat_map(|cell| [(cell, Direction::East), (cell, Direction::South)]).collect();
    walls.shuffle(&mut rng);
    let mut regions = petgraph::unionfind::UnionFind::new(maze.area());
    for (cell, direction) in walls {
        let Some(other) = maze.adjacent(cell, direction) else { continue };
        if regions.union(cell.index(), other.index()) || rng.random_bool(loops) {
            let weight = if rng.random_bool(0.2) { rng.random_range(mud.clone()) } else { 1 };
            maze.open(cell, direction, weight).expect("the weight is positive");
        }
    }
    maze
}
