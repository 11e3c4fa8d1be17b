//! The commands under `arena synchro`.

use arena_cli::{Error, GameCommand};

use crate::classic;
use crate::options::Options;

/// The commands under `arena synchro`.
#[derive(clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// The commands that every game has.
    #[command(flatten)]
    Common(GameCommand<Options>),
    /// Run as the contest does, with one generator for all the games, and print what it prints
    #[command(after_help = "Example:\n  arena synchro classic greedy --games 10")]
    Classic(classic::ClassicArgs),
}

impl Command {
    /// Runs the command and prints its result.
    ///
    /// # Errors
    /// On bad arguments, or if the result cannot be written.
    #[inline] // So the program compiles the commands, and its games share what they can of them.
    pub fn run(&self) -> Result<(), Error> {
        match self {
            Self::Common(command) => command.run(),
            Self::Classic(classic) => classic.run(),
        }
    }
}
