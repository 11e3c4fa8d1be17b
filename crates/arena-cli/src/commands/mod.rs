//! The commands, a file each, and the options that they share. A command parses its arguments,
//! calls arena-contest, and shows the result.

mod bots;
mod class;
mod command_line;
mod completions;
mod duel;
mod eval;
mod examples;
mod game;
mod host_args;
mod new;
mod output;
mod play;
mod report;
mod roster;
mod run_args;
mod series_args;
mod tournament;
mod tune;
mod view;

pub use command_line::command_line;
pub use completions::CompletionsArgs;
pub use duel::DuelArgs;
pub use game::GameCommand;
pub use host_args::HostArgs;
pub use output::{OutputKind, PendingFile, check_outputs};
pub use report::ReportArgs;
pub use roster::Roster;
pub use tournament::TournamentArgs;
pub use view::ViewArgs;
