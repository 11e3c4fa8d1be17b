//! The textbook traversals, on a [`Maze`](crate::Maze) or on any petgraph graph.
//!
//! They try a node's edges in the order that the graph lists them, and keep the first of several
//! equally good routes. They are written to be read: on a maze of whole-number weights,
//! [`Maze::routes_from`](crate::Maze::routes_from) finds the same routes as [`dijkstra`], faster.
//!
//! ```
//! use maze_graph::petgraph::graph::UnGraph;
//! use maze_graph::search;
//!
//! let roads = UnGraph::<(), f64>::from_edges([(0, 1, 1.5), (1, 2, 1.0), (0, 2, 4.0)]);
//! let (home, school) = (0.into(), 2.into());
//!
//! assert_eq!(search::breadth_first(&roads, home).distance(school), Some(1));
//! assert_eq!(search::dijkstra(&roads, home, |road| *road.weight()).distance(school), Some(2.5));
//! ```

mod a_star;
mod dijkstra;
mod frontier;
mod tree;
mod unweighted;

use std::ops::Add;

pub use a_star::a_star;
pub use dijkstra::dijkstra;
pub use tree::SearchTree;
pub use unweighted::{breadth_first, depth_first};

/// A number that can be summed along a route, such as `u64` or `f64`. Its default is zero.
pub trait Cost: Copy + Default + PartialOrd + Add<Output = Self> {}

impl<T: Copy + Default + PartialOrd + Add<Output = T>> Cost for T {}

/// The distance one edge further on.
fn extend<D: Cost>(distance: D, cost: D) -> D {
    assert!(cost >= D::default(), "an edge's cost is negative or not a number");
    distance + cost
}
