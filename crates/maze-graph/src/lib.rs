//! Weighted grid mazes.

mod bucket_queue;
mod cache;
mod error;
mod exits;
mod grid;
mod matrix;
mod maze;
mod route;
mod routing;
mod weight;

pub use cache::{CacheStats, RouteCache};
pub use error::MazeError;
pub use grid::{Cell, Direction};
pub use matrix::UNREACHABLE;
pub use maze::{MAX_CELLS, Maze, Passage};
pub use route::Route;
pub use routing::RoutingTable;
pub use weight::Weight;
