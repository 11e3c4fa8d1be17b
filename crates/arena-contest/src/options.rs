//! What a game must supply to have contests.

use std::path::Path;
use std::sync::Arc;

use bot_host::Dialect;
use game_core::Game;

use crate::bots::BotKind;
use crate::controls::NewControls;
use crate::error::Error;
use crate::identity::Identity;

/// One game's options as plain data, and what they build.
///
/// Options that also derive `clap::Args` get all the commands of `arena-cli`.
pub trait GameOptions {
    /// The rules.
    type Game: Game;

    /// How many games a series has unless it is told.
    const DEFAULT_GAMES: u32 = 100;

    /// A Python bot to start from.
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

    /// The same for a class, whose bots may call for stricter defaults.
    ///
    /// # Errors
    /// As [`game`](Self::game).
    fn class_game(&self, bots: usize) -> Result<Self::Game, Error> {
        self.game(bots)
    }

    /// Tells a journal the options in effect, so that it can refuse another game. Bots and clocks
    /// need no mention. Without this, only a command line can keep a journal.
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

impl Seating<'_> {
    /// A seat whose bot has no name.
    #[doc(hidden)] // For the Python package, and no part of our interface.
    pub fn of_seat(index: usize, is_opponent: bool) -> Self {
        Self { bots: &[], index, is_opponent }
    }
}

/// A side in a game of unlike sides. Other games have only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The bots that are measured, such as Pacman.
    Measured,
    /// Those who play against them, such as the ghosts.
    Opponent,
}

impl Side {
    /// The built-in bots of this side.
    pub(crate) fn kinds<O: GameOptions>(self) -> Vec<BotKind<O::Game>> {
        match self {
            Self::Measured => O::bots(),
            Self::Opponent => O::opponent_kinds(),
        }
    }
}
