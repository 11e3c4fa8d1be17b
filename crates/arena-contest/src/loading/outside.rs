//! Starting a bot that runs in its own process: a Python file, a Java project or a command.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use bot_host::{Host, JavaAdapter, Program, PythonBot, Sandbox};
use game_core::Game;

use crate::bots::{BotSpec, Source};
use crate::error::Error;
use crate::files::read_text;
use crate::java::JavaBot;
use crate::options::{GameOptions, Seating, SharedDialect};

const PYTHON_FILE_LIMIT_MB: u64 = 64;
const SHELL: [&str; 2] = if cfg!(windows) { ["cmd", "/C"] } else { ["/bin/sh", "-c"] };

/// All that it takes to start one bot, on any thread.
pub(super) struct OutsideBot<G> {
    pub(super) bot: BotSpec<G>,
    pub(super) dialect: SharedDialect<G>,
    pub(super) host: Arc<Host>,
    pub(super) sandbox: Option<Sandbox>,
    pub(super) memory: Option<u64>,
}

impl<G: Game> OutsideBot<G> {
    /// Starts it once, as a check.
    pub(super) fn start(&self) -> Result<Program<G>, bot_host::Error> {
        let BotSpec { source, settings, is_found, .. } = &self.bot;
        let dialect = Arc::clone(&self.dialect);
        match (source, dialect.java()) {
            (Source::Python(file), _) => {
                let mut python = PythonBot::new(file);
                python.settings.clone_from(settings);
                python.is_scanned = *is_found;
                self.host(Vec::new()).python_bot(&python, dialect)
            }
            (Source::Name(path), Some(adapter)) => {
                let java = JavaBot::compile(path.as_ref(), settings, &adapter, self.memory)?;
                self.host(java.folders).command(java.command, dialect)
            }
            (Source::Command(line), _) => {
                let words = SHELL.into_iter().chain([line.as_str()]).map(OsString::from).collect();
                self.host(Vec::new()).command(words, dialect)
            }
            _ => Err(bot_host::Error::Load("it is no program".to_owned())),
        }
    }

    fn host(&self, also_readable: Vec<PathBuf>) -> Arc<Host> {
        let Some(mut sandbox) = self.sandbox.clone() else { return Arc::clone(&self.host) };
        sandbox.readable.extend(also_readable);
        self.host.sandboxed(sandbox)
    }
}

/// Names what is wrong with a Python file better than Python would.
pub(super) fn check_readable<G>(bot: &BotSpec<G>) -> Result<(), Error> {
    match &bot.source {
        Source::Python(file) => read_text(file, PYTHON_FILE_LIMIT_MB).map(drop),
        _ => Ok(()),
    }
}

/// The game's Java adapter, if it has one.
pub(crate) fn java_adapter<O: GameOptions>(options: &O, game: &O::Game) -> Option<JavaAdapter> {
    options.dialect(game, Seating::of_seat(0, false)).ok()??.java()
}
