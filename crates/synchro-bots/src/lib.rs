//! Bots for Synchro-donjon.
//!
//! ```
//! use synchro_bots::Walker;
//! use synchro_rules::Synchro;
//!
//! let record = game_core::play(&Synchro::default(), 0xC0FFEE, vec![Box::new(Walker::path())])?;
//! assert_eq!(record.seats[0].metrics, [61.0, 39.0, 50.0]); // Score, turns and damage.
//! # Ok::<(), game_core::SetupError>(())
//! ```

mod oracle;
mod planner;
mod random;
mod walker;

pub use oracle::Oracle;
pub use planner::{Plan, PlanError, Planner, Search, TrapPrice, uniform_cost};
pub use random::Random;
pub use walker::{ExitOrder, Walker};
