//! Loading one bot.

use std::cell::OnceCell;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use bot_host::{Clocks, Host, Program, PythonBot};
use game_core::Game;
use match_runner::Entrant;

use super::host_options::HostOptions;
use crate::bots::{BotKind, BotSpec, Source};
use crate::error::Error;
use crate::event::Observer;
use crate::files::read_text;
use crate::options::{GameOptions, Seating, SharedDialect, Side};

const PYTHON_FILE_LIMIT_MB: u64 = 64;
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };

/// What is left to do to load a bot. For an outside one it is the slow part, starting it once as a
/// check, which any thread may do.
pub(super) type Launch<G> = Box<dyn FnOnce() -> Result<Entrant<G>, bot_host::Error> + Send>;

/// Makes entrants of bots, for a caller who runs the games. A [`Series`](crate::Series) has its own.
pub struct Loader {
    host_options: HostOptions,
    /// Started with the first outside bot.
    host: OnceCell<Arc<Host>>,
}

impl Loader {
    /// A loader whose outside bots run with these options.
    pub fn new(host_options: HostOptions) -> Self {
        Self { host_options, host: OnceCell::new() }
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

    /// Does the part of loading that needs the game's options.
    pub(super) fn begin<O: GameOptions>(
        &self,
        options: &O,
        game: &O::Game,
        bot: &BotSpec<O::Game>,
        seating: Seating,
        observer: Observer,
    ) -> Result<Launch<O::Game>, Error> {
        let dialect = || {
            let refusal = || Error::input(format!("{} takes no outside bots", O::Game::NAME));
            options.dialect(game, seating)?.ok_or_else(refusal)
        };
        let entrant = match &bot.source {
            Source::Name(name) => {
                let side = if seating.is_opponent { Side::Opponent } else { Side::Measured };
                find_kind::<O>(name, side)?.build(bot, game, observer)?
            }
            Source::Rust(entrant) => entrant.clone().named(bot.text()),
            Source::Human => {
                return Err(Error::input("human plays one game at a time: use `play`"));
            }
            Source::Python(file) => {
                let dialect = dialect()?;
                // This names the cause better than Python would.
                read_text(file, PYTHON_FILE_LIMIT_MB)?;
                let mut python = PythonBot::new(file);
                python.settings.clone_from(&bot.settings);
                return self
                    .launch(bot, dialect, move |host, dialect| host.python_bot(&python, dialect));
            }
            Source::Command(line) => {
                let words = SHELL.into_iter().chain([line.as_str()]).map(OsString::from).collect();
                return self.launch(bot, dialect()?, |host, dialect| host.command(words, dialect));
            }
        };
        Ok(Box::new(|| Ok(entrant)))
    }

    /// The host of the outside bots, if there are any.
    pub(crate) fn started_host(&self) -> Option<&Arc<Host>> {
        self.host.get()
    }

    fn launch<G: Game>(
        &self,
        bot: &BotSpec<G>,
        dialect: SharedDialect<G>,
        start: impl FnOnce(&Arc<Host>, SharedDialect<G>) -> Result<Program<G>, bot_host::Error>
        + Send
        + 'static,
    ) -> Result<Launch<G>, Error> {
        let clocks = self.host_options.clocks(dialect.clocks());
        let host = self.host(clocks)?;
        let name = bot.to_string();
        Ok(Box::new(move || {
            let program = start(&host, dialect)?.with_clocks(clocks);
            Ok(Entrant::from_contestants(name, move || program.contestant()))
        }))
    }

    fn host(&self, clocks: Clocks) -> Result<Arc<Host>, Error> {
        let host = match self.host.get() {
            Some(host) => Arc::clone(host),
            None => self.host_options.host_for(clocks.preparation)?,
        };
        Ok(Arc::clone(self.host.get_or_init(|| host)))
    }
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
