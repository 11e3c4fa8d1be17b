//! What the user decides about every bot of a run.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use crate::Console;

/// How bots are started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The Python interpreter.
    pub python: OsString,
    /// A command through which every bot is started, such as a sandbox. Without one, a bot has all
    /// the rights of the user.
    pub wrap: Vec<OsString>,
    /// The most bytes of data for each process of a bot. It holds on Linux only.
    pub memory: Option<u64>,
    /// How long a bot may take to start and to load, which is not on its clocks.
    pub load_limit: Option<Duration>,
    /// The most processes kept between games.
    pub idle_processes: usize,
    /// The `arena` program, for a Python file that starts games of its own.
    pub engine: PathBuf,
    /// The console on which Python bots are debugged. Lift their clocks too.
    pub console: Option<Console>,
    /// Whether a quick bot and the thread that asks it may be kept on one core, for speed. Turn it
    /// off if that thread has other work between turns.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub shares_cores: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            python: if cfg!(windows) { "python" } else { "python3" }.into(),
            wrap: Vec::new(),
            memory: Some(4 << 30),
            load_limit: Some(Duration::from_secs(20)),
            idle_processes: 64,
            engine: "arena".into(),
            console: None,
            shares_cores: true,
        }
    }
}
