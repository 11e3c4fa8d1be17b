use std::path::Path;

use game_core::Game;

use crate::{BotKind, Entrant, Error};

/// One game's command-line options, and what they build.
pub trait FrontEnd: clap::Args {
    /// The rules.
    type Game: Game;

    /// The default of `--games`.
    const DEFAULT_GAMES: &'static str = "100";

    /// The built-in bots.
    fn bots() -> Vec<BotKind<Self::Game>>;

    /// The bot that this file holds, if the game has files of its own that play.
    fn file_bot(_path: &Path) -> Option<BotKind<Self::Game>> {
        None
    }

    /// The game that these options describe, for this many bots in one game.
    ///
    /// # Errors
    /// If the options are impossible, or a file that they name is.
    fn game(&self, bots: usize) -> Result<Self::Game, Error>;

    /// The built-in bots of the other side, in a game of unlike sides.
    fn opponent_kinds() -> Vec<BotKind<Self::Game>> {
        Vec::new()
    }

    /// Who plays the other side. Each bot meets each of them, from the first seat.
    ///
    /// # Errors
    /// If the options name an opponent that cannot be had.
    fn opponents(&self, _game: &Self::Game) -> Result<Vec<Entrant<Self::Game>>, Error> {
        Ok(Vec::new())
    }
}
