//! The commands under `arena pyrat`.

use arena_cli::{DuelArgs, Error, GameCommand, TournamentArgs};

use crate::classic;
use crate::options::Options;

/// The commands under `arena pyrat`.
#[derive(clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// The commands that every game has.
    #[command(flatten)]
    Common(GameCommand<Options>),
    /// Play two bots head to head, each board from both seats
    Duel(DuelArgs<Options>),
    /// Play every pair of bots, and rate them; a folder stands for the players in it
    Tournament(TournamentArgs<Options>),
    /// Run the legacy game with its own flags, or a script written for the `pyrat` library
    Classic(classic::ClassicArgs),
    /// Serve the rules to our `pyrat` Python package
    #[command(hide = true)]
    Engine,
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
            Self::Duel(duel) => duel.run(),
            Self::Tournament(tournament) => tournament.run(),
            Self::Classic(classic) => classic.run(),
            Self::Engine => classic::serve(),
        }
    }
}
