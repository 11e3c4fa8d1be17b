//! The `arena` command, run as its users run it.

mod path;
mod pyrat;
mod support;
mod tsp;
