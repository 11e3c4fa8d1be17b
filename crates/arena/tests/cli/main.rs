//! The `arena` command, run as its users run it.

mod pacman;
mod path;
mod policies;
mod pyrat;
mod support;
mod synchro;
mod tetris;
mod tsp;
