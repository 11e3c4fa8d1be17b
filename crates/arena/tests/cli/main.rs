//! The `arena` command, run as its users run it.

mod path;
mod policies;
mod pyrat;
mod support;
mod tetris;
mod tsp;
