#![doc = include_str!("../README.md")]

mod absolute_paths;
mod archive;
mod bots;
mod class;
mod conditions;
mod controls;
mod error;
mod event;
mod files;
mod identity;
mod java;
mod line_file;
mod loading;
mod options;
mod parallel;
mod results;
mod series;
#[doc(hidden)] // Shared with the front ends, and no part of our interface.
pub mod shell;
#[doc(hidden)] // Likewise.
pub mod table;
mod text;
mod tuning;
mod walk;

pub use absolute_paths::replace_paths;
pub use bot_host::Console;
pub use bots::{Arguments, BotKind, BotSpec, Domain, HUMAN, Parameter};
pub use class::{Class, Grades, Team, TeamState, Verdict};
pub use conditions::RunOptions;
pub use controls::{Controls, NewControls};
pub use error::Error;
pub use event::{Event, Observer};
pub use files::{cache_folder, is_python, read_text};
pub use identity::Identity;
pub use loading::{HostOptions, Loader};
pub use match_runner::{Entrant, Report, Shard};
pub use match_stats::Sprt;
pub use options::{GameOptions, Seating, SharedDialect, Side};
pub use replay_view::terminal::{Key, Prompt};
pub use results::{Results, incidents_text, printed_text};
pub use series::{Run, Series, seed_or_random};
pub use text::{printable, printable_lines};
pub use tuning::{Tuned, Tuning};
