//! The commands that every arena game has, written once over [`FrontEnd`], and the terminal and
//! file helpers that all commands share.
//!
//! A game's front end is a clap options struct that implements [`FrontEnd`]. Its command line is
//! then [`GameCommand`], with [`DuelArgs`] and [`TournamentArgs`] if bots meet head to head.

mod catalogue;
mod command_line;
mod commands;
mod error;
mod explain;
mod field;
mod files;
mod folders;
mod front_end;
mod games_csv;
mod human;
mod identity;
mod imports;
mod interrupt;
mod journals;
mod outputs;
mod play;
mod ranking_csv;
mod ranking_text;
mod report_text;
mod rivals;
mod roster;
mod run;
mod series;
mod slurm;
mod starter;
mod table;
mod terminal;
mod troubles;
mod view;
mod watch;

pub use catalogue::{Arguments, BotKind, Parameter};
pub use command_line::command_line;
pub use commands::GameCommand;
pub use error::{Error, exit_code};
pub use files::{PendingFile, read_text};
pub use front_end::{FrontEnd, NewControls, Seating, SharedDialect};
pub use human::{Controls, HUMAN};
pub use identity::Identity;
pub use journals::ReportArgs;
pub use match_runner::Entrant;
pub use replay_view::terminal::{Key, Prompt};
pub use rivals::{DuelArgs, TournamentArgs};
pub use roster::{HostArgs, Roster, is_python};
pub use run::seed_or_random;
pub use terminal::{print, print_json, printable, progress_bar, warn};
pub use troubles::{show_incidents, show_output};
pub use view::ViewArgs;
pub use watch::Watch;
