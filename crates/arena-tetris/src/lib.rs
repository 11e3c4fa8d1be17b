#![doc = include_str!("../README.md")]

mod bots;
mod cache;
#[cfg(feature = "cli")]
mod classic;
#[cfg(feature = "cli")]
mod command;
mod controllers;
mod controls;
#[cfg(feature = "cli")]
mod convergence;
mod dialect;
#[cfg(feature = "cli")]
mod expect;
#[cfg(feature = "cli")]
mod export;
mod memory;
mod npy;
mod options;
mod pickle;
mod policies;
mod recipe;
#[cfg(feature = "cli")]
mod solve;
mod table;

#[cfg(feature = "cli")]
pub use command::Command;
pub use options::{Options, Pieces, RuleOptions};
pub use policies::optimum;
