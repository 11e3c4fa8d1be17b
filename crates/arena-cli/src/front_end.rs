use std::path::Path;
use std::sync::Arc;

use bot_host::Dialect;
use game_core::Game;

use crate::{BotKind, Controls, Error, Identity};

/// One game's command-line options, and what they build.
pub trait FrontEnd: clap::Args {
    /// The rules.
    type Game: Game;

    /// The default of `--games`.
    const DEFAULT_GAMES: &'static str = "100";

    /// The Python file that `new` writes.
    const STARTER: Option<&'static str> = None;

    /// The keys with which a `human` plays.
    const CONTROLS: Option<NewControls<Self::Game>> = None;

    /// The extensions of the files in a folder that [`file_bot`](Self::file_bot) is given.
    const FILE_EXTENSIONS: &'static [&'static str] = &[];

    /// The built-in bots. The examples in `--help` use the first two.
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

    /// Tells a journal the options in effect, so that it knows the same game however it is spelt.
    /// Bots and clocks need no mention. Without this, options are compared as they were typed.
    ///
    /// # Errors
    /// If a file that they name cannot be read.
    fn identify(&self, _game: &Self::Game, identity: &mut Identity) -> Result<(), Error> {
        identity.set_options_as_typed();
        Ok(())
    }

    /// The built-in bots of the other side, in a game of unlike sides.
    fn opponent_kinds() -> Vec<BotKind<Self::Game>> {
        Vec::new()
    }

    /// Who plays the other side, as `BOT` arguments. Each bot meets each, from the first seat.
    fn opponents(&self) -> Vec<String> {
        Vec::new()
    }

    /// How the game is described to an outside bot, if it takes any.
    ///
    /// # Errors
    /// If the options do not suit the bots.
    fn dialect(
        &self,
        _game: &Self::Game,
        _seating: Seating,
    ) -> Result<Option<SharedDialect<Self::Game>>, Error> {
        Ok(None)
    }
}

/// Makes the controls for one seat, given whether it is on the other side.
pub type NewControls<G> = fn(is_opponent: bool) -> Box<dyn Controls<G>>;

/// A dialect that all the games of one bot share.
pub type SharedDialect<G> = Arc<dyn Dialect<G>>;

/// One bot among those of its side on the command line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Seating<'a> {
    /// The `BOT` arguments. They may meet in one game, change seats, or each play alone.
    pub bots: &'a [String],
    /// Which of them this is.
    pub index: usize,
    /// Whether they play the other side, in a game of unlike sides.
    pub is_opponent: bool,
}
