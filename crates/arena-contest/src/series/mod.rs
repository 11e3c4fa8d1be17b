//! A series of games, from its bots to its results.
//!
//! Read `builder.rs` for what a caller can choose, `prepare.rs` for how the bots are loaded and the
//! journal opened, and `run.rs` for the play itself.

mod builder;
mod journal;
mod prepare;
mod replays;
mod run;

pub use builder::Series;
pub use prepare::seed_or_random;
pub(crate) use replays::record;
pub use run::Run;
pub(crate) use run::explain;
