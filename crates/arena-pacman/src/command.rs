//! The commands under `arena pacman`.

use arena_cli::{Error, GameCommand};

use crate::options::Options;

/// The commands under `arena pacman`.
#[derive(clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// The commands that every game has.
    #[command(flatten)]
    Common(GameCommand<Options>),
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
        }
    }
}
