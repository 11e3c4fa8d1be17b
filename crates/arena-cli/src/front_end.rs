use game_core::Game;

use crate::{BotKind, Error};

/// One game's command-line options, and what they build.
pub trait FrontEnd: clap::Args {
    /// The rules.
    type Game: Game;

    /// The default of `--games`.
    const DEFAULT_GAMES: &'static str = "100";

    /// The built-in bots.
    fn bots() -> Vec<BotKind<Self::Game>>;

    /// The game that these options describe, for this many bots in one game.
    ///
    /// # Errors
    /// If the options are impossible, or a file that they name is.
    fn game(&self, bots: usize) -> Result<Self::Game, Error>;
}
