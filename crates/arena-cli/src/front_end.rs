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

    /// The bot for a `BOT` argument that names no built-in one, such as a file's path. `None` has
    /// it refused as an unknown bot.
    ///
    /// # Errors
    /// If `text` is of a kind that this game takes, but cannot be used.
    fn other_bot(_text: &str, _game: &Self::Game) -> Result<Option<Entrant<Self::Game>>, Error> {
        Ok(None)
    }

    /// The bot that this file holds, if the game has files of its own that play.
    fn file_bot(_path: &Path) -> Option<BotKind<Self::Game>> {
        None
    }

    /// The game that these options describe, for this many bots in one game.
    ///
    /// # Errors
    /// If the options are impossible, or a file that they name is.
    fn game(&self, bots: usize) -> Result<Self::Game, Error>;
}
