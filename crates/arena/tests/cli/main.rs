//! The `arena` command, run as its users run it.

mod pyrat;
mod support;
