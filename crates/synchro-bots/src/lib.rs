#![doc = include_str!("../README.md")]

mod oracle;
mod planner;
mod random;
mod walker;

pub use oracle::Oracle;
pub use planner::{Plan, PlanError, Planner, Search, TrapPrice, uniform_cost};
pub use random::Random;
pub use walker::{ExitOrder, Walker};
pub use {game_core, synchro_rules};
