#![doc = include_str!("../README.md")]

mod caveats;
mod check;
mod comparison;
mod contest;
mod entrant;
mod error;
mod figures;
pub mod journal;
mod ledger;
mod played;
mod pool;
mod ranking;
mod report;
mod sample;
mod schedule;
mod shard;
mod tally;
mod verdict;

pub use check::LineCheck;
pub use contest::{Contest, metric_index};
pub use entrant::{Entrant, MAX_ENTRANTS};
pub use error::Error;
pub use figures::{decimals_for, duration_text, p_value_text};
pub use ledger::Ledger;
pub use played::Played;
pub use ranking::{Encounter, Ranking};
pub use report::{
    BotReport, Comparison, FirstFault, NotLoaded, NotableGame, Opponent, Report, Sequential,
    Standing, ThinkTime,
};
pub use schedule::{Format, Schedule};
pub use shard::Shard;
pub use tally::count_outcome;
