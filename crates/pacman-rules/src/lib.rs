#![doc = include_str!("../README.md")]

mod action;
mod board;
mod direction;
mod distances;
mod game;
mod layout;
pub mod platform;
mod position;
mod scene;
mod state;
mod teams;

pub use action::Action;
pub use board::{Board, Cell, MAX_CELLS, MAX_FLAGS};
pub use direction::{Direction, Directions};
pub use distances::Distances;
pub use game::Pacman;
pub use layout::{LayoutError, LayoutProblem};
pub use position::{Ending, GhostMoves, MAX_GHOSTS, MAX_TURNS, Position};
pub use state::{State, View};
pub use teams::{Team, free_directions};
pub use {game_core, maze_graph};
