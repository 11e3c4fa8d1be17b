//! A game's options on the command line.

use std::path::Path;

use arena_contest::{BotKind, Error, GameOptions, Identity, NewControls, Seating, SharedDialect};
use game_core::Game;

/// One game's command-line options, and what they build.
///
/// Every [`GameOptions`] that derives `clap::Args` has this trait, and can be used from a program
/// too. So implement that one in a new game.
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

    /// The same for a class, whose bots may call for stricter defaults.
    ///
    /// # Errors
    /// As [`game`](Self::game).
    fn class_game(&self, bots: usize) -> Result<Self::Game, Error> {
        self.game(bots)
    }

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

impl<T: GameOptions + clap::Args> FrontEnd for T {
    type Game = T::Game;

    const DEFAULT_GAMES: &'static str = unpadded(const { &padded_digits(T::DEFAULT_GAMES) });
    const STARTER: Option<&'static str> = T::STARTER;
    const CONTROLS: Option<NewControls<Self::Game>> = T::CONTROLS;
    const FILE_EXTENSIONS: &'static [&'static str] = T::FILE_EXTENSIONS;

    fn bots() -> Vec<BotKind<Self::Game>> {
        T::bots()
    }

    fn file_bot(path: &Path) -> Option<BotKind<Self::Game>> {
        T::file_bot(path)
    }

    fn game(&self, bots: usize) -> Result<Self::Game, Error> {
        T::game(self, bots)
    }

    fn class_game(&self, bots: usize) -> Result<Self::Game, Error> {
        T::class_game(self, bots)
    }

    fn identify(&self, game: &Self::Game, identity: &mut Identity) -> Result<(), Error> {
        T::identify(self, game, identity)
    }

    fn opponent_kinds() -> Vec<BotKind<Self::Game>> {
        T::opponent_kinds()
    }

    fn opponents(&self) -> Vec<String> {
        T::opponents(self)
    }

    fn dialect(
        &self,
        game: &Self::Game,
        seating: Seating,
    ) -> Result<Option<SharedDialect<Self::Game>>, Error> {
        T::dialect(self, game, seating)
    }
}

/// `to_string` cannot make a constant.
const fn padded_digits(mut number: u32) -> [u8; 10] {
    let mut digits = [b' '; 10];
    let mut place = digits.len();
    while number > 0 {
        place -= 1;
        digits[place] = b'0' + (number % 10) as u8;
        number /= 10;
    }
    digits
}

const fn unpadded(digits: &'static [u8]) -> &'static str {
    match str::from_utf8(digits.trim_ascii_start()) {
        Ok(text) => text,
        Err(_) => "",
    }
}

/// Any front end, as the options that arena-contest takes.
pub(crate) struct AsOptions<'a, T>(pub(crate) &'a T);

impl<T: FrontEnd> GameOptions for AsOptions<'_, T> {
    type Game = T::Game;

    const DEFAULT_GAMES: u32 = match u32::from_str_radix(T::DEFAULT_GAMES, 10) {
        Ok(games) => games,
        Err(_) => 100,
    };
    const FILE_EXTENSIONS: &'static [&'static str] = T::FILE_EXTENSIONS;

    fn bots() -> Vec<BotKind<Self::Game>> {
        T::bots()
    }

    fn file_bot(path: &Path) -> Option<BotKind<Self::Game>> {
        T::file_bot(path)
    }

    fn game(&self, bots: usize) -> Result<Self::Game, Error> {
        T::game(self.0, bots)
    }

    fn class_game(&self, bots: usize) -> Result<Self::Game, Error> {
        T::class_game(self.0, bots)
    }

    fn identify(&self, game: &Self::Game, identity: &mut Identity) -> Result<(), Error> {
        T::identify(self.0, game, identity)
    }

    fn opponent_kinds() -> Vec<BotKind<Self::Game>> {
        T::opponent_kinds()
    }

    fn opponents(&self) -> Vec<String> {
        T::opponents(self.0)
    }

    fn dialect(
        &self,
        game: &Self::Game,
        seating: Seating,
    ) -> Result<Option<SharedDialect<Self::Game>>, Error> {
        T::dialect(self.0, game, seating)
    }
}
