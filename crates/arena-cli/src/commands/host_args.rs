//! The flags for bots that run in their own processes.

use std::ffi::OsString;
use std::sync::Arc;

use arena_contest::{Error, HostOptions};
use bot_host::Host;
use clap::{Args, value_parser};

use crate::invocation::{executable, own_python};

/// A day, in milliseconds.
const LONGEST_LIMIT: u64 = 86_400_000;

/// The options for bots that run in their own processes.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Outside bots")]
#[non_exhaustive]
pub struct HostArgs {
    /// The limit on preparation; 0 is none [default: the game's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=LONGEST_LIMIT))]
    pub prep_ms: Option<u64>,
    /// The limit on each turn; 0 is none [default: the game's own]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=LONGEST_LIMIT))]
    pub turn_ms: Option<u64>,
    /// The interpreter for Python files [default: python3]
    #[arg(long, value_name = "PATH")]
    pub python: Option<OsString>,
    /// Keep each bot to its own folder, with no network, on Linux. Otherwise it has all your rights
    #[arg(long)]
    pub sandbox: bool,
    /// Start every bot through this command, such as a container's
    #[arg(long, value_name = "COMMAND")]
    pub wrap: Option<String>,
    /// The memory for each of a bot's processes, on Linux; 0 is no limit [default: 4096]
    #[arg(long, value_name = "N")]
    pub memory_mb: Option<u32>,
}

impl HostArgs {
    /// A host with these settings.
    ///
    /// # Errors
    /// If `--wrap` is not a command, or no process can be started.
    pub fn host(&self) -> Result<Arc<Host>, Error> {
        self.options().host()
    }

    /// These settings, as a `Loader` takes them.
    pub fn options(&self) -> HostOptions {
        let mut options = HostOptions::default();
        options.prep_ms = self.prep_ms;
        options.turn_ms = self.turn_ms;
        options.python = self.python.clone();
        options.sandbox = self.sandbox;
        options.wrap = self.wrap.clone();
        options.memory_mb = self.memory_mb;
        options.engine = executable().ok();
        options.own_python = own_python();
        options
    }
}
