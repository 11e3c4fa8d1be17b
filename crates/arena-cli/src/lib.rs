#![doc = include_str!("../README.md")]

mod commands;
mod front_end;
mod invocation;
mod slurm;
mod terminal;

pub use arena_contest::{
    Arguments, BotKind, Controls, Entrant, Error, HUMAN, Identity, Key, NewControls, Prompt,
    Seating, SharedDialect, is_python, printable, read_text, seed_or_random,
};
pub use commands::{
    CompletionsArgs, DuelArgs, GameCommand, HostArgs, OutputKind, PendingFile, ReportArgs, Roster,
    TournamentArgs, ViewArgs, check_outputs, command_line,
};
pub use front_end::FrontEnd;
pub use invocation::{Invocation, program_arguments};
pub use terminal::{
    EventPrinter, Watch, exit_code, print, print_json, progress_bar, show_incidents, show_output,
    tell, warn,
};
