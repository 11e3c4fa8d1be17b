#![doc = include_str!("../README.md")]

mod bots;
#[cfg(feature = "cli")]
mod classic;
#[cfg(feature = "cli")]
mod command;
mod controls;
mod dialect;
mod identity;
mod listing;
mod maze_options;
mod names;
mod options;
mod python;
mod resumed;
mod saved;

#[cfg(feature = "cli")]
pub use command::Command;
pub use maze_options::{HoleKind, MazeOptions};
pub use options::{Options, RuleSet};
pub use saved::saved_game;
#[doc(hidden)] // For the Python package, and no part of our interface.
pub use {dialect::MOVES, resumed::resumed_game};
