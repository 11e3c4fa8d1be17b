//! The real game, solved by value iteration over whole boards.
//!
//! A board's value is the number of lines that best play goes on to clear, on average:
//! `V(board) = mean over pieces of max over moves of (lines + V(next))`. [`plain`] is that equation
//! and little else. [`Solver`] finds the same values fast enough for the 6x6 game.

mod geometry;
mod groups;
mod memory;
pub mod plain;
mod player;
mod reach;
mod solution;
mod solver;
mod sweep;
mod table;

pub use player::Player;
pub use solution::Solution;
pub(crate) use solution::Stored;
pub use solver::{Error, Solver, Sweep};
