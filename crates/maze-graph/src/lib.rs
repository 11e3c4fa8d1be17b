#![doc = include_str!("../README.md")]

mod all_pairs;
mod bucket_queue;
mod cache;
mod elimination;
mod error;
mod exits;
pub mod graph;
mod grid;
mod matrix;
mod maze;
mod route;
mod routing;
pub mod search;
mod weight;

pub use cache::{CacheStats, RouteCache};
pub use error::MazeError;
pub use grid::{Cell, Direction};
pub use matrix::{MAX_ALL_PAIRS_CELLS, UNREACHABLE};
pub use maze::{MAX_CELLS, Maze, Passage};
/// The version of ndarray whose arrays this crate returns.
pub use ndarray;
/// The version of petgraph whose traits a [`Maze`] implements.
pub use petgraph;
pub use route::Route;
pub use routing::RoutingTable;
pub use weight::Weight;
