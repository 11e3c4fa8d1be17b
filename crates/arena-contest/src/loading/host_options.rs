//! The options for bots that run in their own processes.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use bot_host::{Clocks, Console, Host, Settings};

use crate::error::Error;
use crate::shell::split_words;

/// How outside bots are run. Start from `HostOptions::default()`, and set the fields that differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HostOptions {
    /// The limit on preparation; 0 is none. The default is the game's own.
    pub prep_ms: Option<u64>,
    /// The limit on each turn; 0 is none. The default is the game's own.
    pub turn_ms: Option<u64>,
    /// The interpreter for Python files. The default is `python3`.
    pub python: Option<OsString>,
    /// A command through which every bot is started, such as a sandbox.
    pub wrap: Option<String>,
    /// Whether each bot is kept to its own folder, and away from the network. The observer is warned
    /// of any part that the system cannot enforce.
    pub sandbox: bool,
    /// The memory for each of a bot's processes, on Linux; 0 is no limit. The default is 4096.
    pub memory_mb: Option<u32>,
    /// The `arena` program, for a Python file that starts games of its own. The default is the one
    /// on the path.
    pub engine: Option<PathBuf>,
    /// The console on which Python bots are debugged. With one, there are no clocks.
    pub debug: Option<Console>,
    /// The interpreter that stands for `python3`, which a journal need not remember.
    #[doc(hidden)] // For the Python package, and no part of our interface.
    pub own_python: Option<OsString>,
    /// Whether the caller's thread has other work between a bot's turns.
    #[doc(hidden)] // Likewise.
    pub is_stepped: bool,
}

impl HostOptions {
    /// A host with these settings.
    ///
    /// # Errors
    /// If `wrap` is not a command, or no process can be started.
    #[doc(hidden)] // For arena-cli, and no part of our interface.
    pub fn host(&self) -> Result<Arc<Host>, Error> {
        self.host_for(self.prep_ms.map(Duration::from_millis))
    }

    /// A file may do its preparation while it loads, so it gets at least as long for that.
    pub(crate) fn host_for(&self, preparation: Option<Duration>) -> Result<Arc<Host>, Error> {
        let mut settings = self.settings()?;
        settings.load_limit = match self.prep_ms {
            Some(0) => None,
            _ if self.debug.is_some() => None,
            _ => settings.load_limit.max(preparation),
        };
        Host::new(settings).map_err(Error::failure)
    }

    pub(crate) fn settings(&self) -> Result<Settings, Error> {
        let mut settings = Settings::default();
        settings.console = self.debug;
        settings.shares_cores = !self.is_stepped;
        if let Some(python) = self.python.as_ref().or(self.own_python.as_ref()) {
            settings.python = python.clone();
        }
        if let Some(engine) = &self.engine {
            settings.engine = engine.clone();
        }
        if let Some(wrap) = &self.wrap {
            let Some(words) = split_words(wrap).filter(|words| !words.is_empty()) else {
                return Err(Error::input("--wrap is empty, or has an open quote"));
            };
            settings.wrap = words.into_iter().map(OsString::from).collect();
        }
        if let Some(megabytes) = self.memory_mb {
            settings.memory = (megabytes > 0).then_some(u64::from(megabytes) << 20);
        }
        Ok(settings)
    }

    /// The game's `usual` clocks, with these limits in place of its own.
    pub(crate) fn clocks(&self, usual: Clocks) -> Clocks {
        if self.debug.is_some() {
            return Clocks { preparation: None, turn: None, ..usual };
        }
        let limit = |millis: u64| (millis > 0).then(|| Duration::from_millis(millis));
        Clocks {
            preparation: self.prep_ms.map_or(usual.preparation, limit),
            turn: self.turn_ms.map_or(usual.turn, limit),
            ..usual
        }
    }
}
