//! The commands under `arena tetris`.

use arena_cli::{Error, GameCommand};

use crate::options::Options;
use crate::{classic, expect, export, solve};

/// The commands under `arena tetris`.
#[derive(clap::Subcommand)]
#[non_exhaustive]
pub enum Command {
    /// The commands that every game has.
    #[command(flatten)]
    Common(GameCommand<Options>),
    /// Solve a small board by value iteration, and write a policy file
    #[command(
        after_help = "Example:\n  arena tetris solve --size 5 --model exact --out five.policy"
    )]
    Solve(solve::SolveArgs),
    /// Write the simplified model's transition, score and successor tables as .npy files
    #[command(after_help = "Example:\n  arena tetris export --size 4 --out tables")]
    Export(export::ExportArgs),
    /// Run with the flags and the plain-text screens of the course's program
    #[command(after_help = "Examples:\n  arena tetris classic --5x5 --eval-policy\n  \
                            arena tetris classic value_iteration.py --compute-policy")]
    Classic(classic::ClassicArgs),
    /// Work out bots' exact expected lines on a small board, and where they lose most
    #[command(after_help = "Example:\n  arena tetris expect dellacherie simplified --size 4")]
    Expect(expect::ExpectArgs),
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
            Self::Solve(solve) => solve.run(),
            Self::Export(export) => export.run(),
            Self::Classic(classic) => classic.run(),
            Self::Expect(expect) => expect.run(),
        }
    }
}
