//! Loading one bot.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bot_host::Host;
use game_core::Game;
use match_runner::Entrant;

use super::host_options::HostOptions;
use super::outside::{OutsideBot, check_readable, java_adapter};
use super::privacy::{PrivatePaths, sandbox_warning};
use crate::bots::{BotKind, BotSpec, Source};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::java::may_be_project;
use crate::options::{GameOptions, Seating, SharedDialect, Side};
use crate::parallel;

pub(crate) type Loaded<G> = Result<Entrant<G>, bot_host::Error>;

/// What is left to do to load a bot. For an outside one it is the slow part, starting it once as a
/// check, which any thread may do.
type Launch<G> = Box<dyn FnOnce() -> Loaded<G> + Send>;

/// Makes entrants of bots, for a caller who runs the games. A [`Series`](crate::Series) has its own.
pub struct Loader {
    host_options: HostOptions,
    /// Started with the first outside bot.
    host: OnceCell<Arc<Host>>,
    private: RefCell<PrivatePaths>,
}

impl Loader {
    /// A loader whose outside bots run with these options.
    pub fn new(host_options: HostOptions) -> Self {
        Self { host_options, host: OnceCell::new(), private: RefCell::default() }
    }

    /// The entrants of one side of `game`, which `options` describe.
    ///
    /// # Errors
    /// If a bot is unknown, has a wrong setting, or does not load.
    pub fn load<O: GameOptions>(
        &self,
        options: &O,
        game: &O::Game,
        bots: &[BotSpec<O::Game>],
        side: Side,
        observer: Observer,
    ) -> Result<Vec<Entrant<O::Game>>, Error> {
        self.keep_apart::<O>(bots, side);
        let texts: Vec<String> = bots.iter().map(BotSpec::to_string).collect();
        let mut entrants = Vec::new();
        for (index, bot) in bots.iter().enumerate() {
            let seating = Seating { bots: &texts, index, is_opponent: side == Side::Opponent };
            let launch = self.begin(options, game, bot, seating, observer)?;
            let refuse = |error| Error::input(format!("cannot load {bot}: {error}"));
            entrants.push(launch().map_err(refuse)?);
        }
        Ok(entrants)
    }

    /// Loads these bots on every core. Only a bot that `is_required` can make the whole fail at once.
    pub(crate) fn load_each<O: GameOptions>(
        &self,
        options: &O,
        game: &O::Game,
        bots: &[BotSpec<O::Game>],
        is_required: impl Fn(usize) -> bool,
        observer: Observer,
    ) -> Result<Vec<Loaded<O::Game>>, Error> {
        let mut launches: Vec<Launch<O::Game>> = Vec::new();
        for (index, bot) in bots.iter().enumerate() {
            // Each bot is the first in its own eyes, whichever rival it meets.
            let seating = Seating { bots: &[bot.to_string()], index: 0, is_opponent: false };
            launches.push(match self.begin(options, game, bot, seating, observer) {
                Ok(launch) => launch,
                Err(error) if is_required(index) => return Err(error),
                Err(error) => Box::new(move || Err(bot_host::Error::Load(error.to_string()))),
            });
        }
        Ok(parallel::map(launches, None, "bots loaded", observer, |launch| launch()))
    }

    /// Each parameter of a Python bot, with its default as Python writes it.
    pub(crate) fn python_defaults<O: GameOptions>(
        &self,
        options: &O,
        game: &O::Game,
        bot: &BotSpec<O::Game>,
        observer: Observer,
    ) -> Result<Vec<(String, String)>, Error> {
        let dialect = dialect_of(options, game, Seating::of_seat(0, false))?;
        let program = self.outside(bot, dialect, observer)?.start();
        Ok(program.map_err(|error| Error::input(format!("cannot load {bot}: {error}")))?.defaults())
    }

    /// Keeps these bots' files from every other bot that is loaded from now on, in a sandbox.
    pub(crate) fn keep_apart<O: GameOptions>(&self, bots: &[BotSpec<O::Game>], side: Side) {
        let has_files =
            |bot: &&BotSpec<_>| bot.path().is_none() || path_of::<O>(bot, side).is_some();
        for bot in bots.iter().filter(|_| self.host_options.sandbox).filter(has_files) {
            self.private.borrow_mut().add_bot(bot);
        }
    }

    /// Likewise for other files, such as a journal with the seed in it.
    pub(crate) fn hide(&self, paths: &[PathBuf]) {
        self.private.borrow_mut().add(paths);
    }

    /// Does the part of loading that needs the game's options.
    fn begin<O: GameOptions>(
        &self,
        options: &O,
        game: &O::Game,
        bot: &BotSpec<O::Game>,
        seating: Seating,
        observer: Observer,
    ) -> Result<Launch<O::Game>, Error> {
        let side = if seating.is_opponent { Side::Opponent } else { Side::Measured };
        let is_java = path_of::<O>(bot, side).is_some_and(may_be_project)
            && java_adapter(options, game).is_some();
        let entrant = match &bot.source {
            Source::Name(name) if !is_java => {
                find_kind::<O>(name, side)?.build(bot, game, observer)?
            }
            Source::Rust(entrant) => entrant.clone().named(bot.text()),
            Source::Human => {
                return Err(Error::input("human plays one game at a time: use `play`"));
            }
            _ => {
                let outside = self.outside(bot, dialect_of(options, game, seating)?, observer)?;
                let clocks = self.host_options.clocks(outside.dialect.clocks());
                return Ok(Box::new(move || {
                    let program = outside.start()?.with_clocks(clocks);
                    Ok(Entrant::from_contestants(outside.bot.text(), move || program.contestant()))
                }));
            }
        };
        Ok(Box::new(|| Ok(entrant)))
    }

    fn outside<G: Game>(
        &self,
        bot: &BotSpec<G>,
        dialect: SharedDialect<G>,
        observer: Observer,
    ) -> Result<OutsideBot<G>, Error> {
        check_readable(bot)?;
        Ok(OutsideBot {
            bot: bot.clone(),
            host: self.host(&dialect, observer)?,
            dialect,
            sandbox: self.host_options.sandbox.then(|| self.private.borrow().sandbox_of(bot)),
            memory: self.host_options.settings()?.memory,
        })
    }

    /// The host of the outside bots, if there are any.
    pub(crate) fn started_host(&self) -> Option<&Arc<Host>> {
        self.host.get()
    }

    /// A private folder that lasts as long as the run.
    pub(crate) fn scratch<O: GameOptions>(
        &self,
        options: &O,
        game: &O::Game,
        observer: Observer,
    ) -> Result<PathBuf, Error> {
        let host = self.host(&dialect_of(options, game, Seating::of_seat(0, false))?, observer)?;
        Ok(host.scratch().map_err(Error::failure)?.to_owned())
    }

    fn host<G: Game>(
        &self,
        dialect: &SharedDialect<G>,
        observer: Observer,
    ) -> Result<Arc<Host>, Error> {
        if let Some(host) = self.host.get() {
            return Ok(Arc::clone(host));
        }
        if self.host_options.sandbox
            && let Some(warning) = sandbox_warning()
        {
            observer(Event::Warning(&warning));
        }
        let host =
            self.host_options.host_for(self.host_options.clocks(dialect.clocks()).preparation)?;
        Ok(Arc::clone(self.host.get_or_init(|| host)))
    }
}

fn dialect_of<O: GameOptions>(
    options: &O,
    game: &O::Game,
    seating: Seating,
) -> Result<SharedDialect<O::Game>, Error> {
    let refusal = || Error::input(format!("{} takes no outside bots", O::Game::NAME));
    options.dialect(game, seating)?.ok_or_else(refusal)
}

/// The built-in bot of this name, or else the bot in the game's own file of this name.
pub(crate) fn find_kind<O: GameOptions>(name: &str, side: Side) -> Result<BotKind<O::Game>, Error> {
    let mut kinds = side.kinds::<O>();
    if let Some(index) = kinds.iter().position(|kind| kind.name() == name) {
        return Ok(kinds.swap_remove(index));
    }
    let path = Path::new(name);
    let looks_like_a_file = path.is_file() || name.contains(['.', '/', '\\']);
    if looks_like_a_file && let Some(kind) = O::file_bot(path) {
        return Ok(kind);
    }
    Err(if Path::new(&format!("{name}.py")).is_file() {
        Error::input(format!("unknown bot '{name}': did you mean '{name}.py'?"))
    } else if path.is_file() {
        Error::input(format!("{name} is no bot: the name of a Python file must end in .py"))
    } else {
        Error::unknown("bot", name, kinds.iter().map(BotKind::name))
    })
}

/// The file or folder that `bot` stands for. A built-in bot's name never stands for one.
pub(crate) fn path_of<O: GameOptions>(bot: &BotSpec<O::Game>, side: Side) -> Option<&Path> {
    let path = bot.path()?;
    let is_built_in = side.kinds::<O>().iter().any(|kind| path.as_os_str() == kind.name());
    (!is_built_in).then_some(path)
}
