#![doc = include_str!("../README.md")]

mod board;
mod direction;
mod distances;
mod game;
mod layout;
pub mod platform;
mod position;
mod scene;
mod teams;

pub use board::{Board, Cell, MAX_CELLS, MAX_FLAGS};
pub use direction::{Direction, Directions};
pub use distances::Distances;
pub use game::{Action, Pacman, State, View};
pub use layout::{LayoutError, LayoutProblem};
pub use position::{Ending, GhostMoves, MAX_GHOSTS, MAX_TURNS, Position};
pub use teams::{Team, free_directions};
