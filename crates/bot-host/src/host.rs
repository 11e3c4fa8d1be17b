//! Starting bots' processes, and keeping a few between games.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use game_core::Game;
use serde_json::Value;

use crate::connection::{Connection, Silence};
use crate::outsider::Outsider;
use crate::platform::{Child, Reaper};
use crate::protocol::{PROTOCOL_VERSION, Reply, Request};
use crate::{Clocks, Dialect, PythonModules, python};

/// How long a bot may take to start and to load, which is not on its clocks.
const LOAD_LIMIT: Duration = Duration::from_secs(60);
/// Each of these keeps a numeric library to one thread.
const THREAD_VARIABLES: [&str; 7] = [
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "NUMBA_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
    "TF_NUM_INTRAOP_THREADS",
];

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
    /// The most processes kept between games.
    pub idle_processes: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            python: if cfg!(windows) { "python" } else { "python3" }.into(),
            wrap: Vec::new(),
            memory: Some(4 << 30),
            idle_processes: 16,
        }
    }
}

/// Why a bot cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Its program could not be started.
    #[error("cannot start {program}: {cause}")]
    Start {
        /// The program.
        program: String,
        /// The system's reason.
        cause: io::Error,
    },
    /// It started, but did not get as far as answering `hello`.
    #[error("{0}")]
    Load(String),
    /// The Python file loads, but holds no player.
    #[error("{0}")]
    NoPlayer(String),
}

/// Runs bots in child processes. None of them outlives the host and its [`Program`]s.
pub struct Host {
    settings: Settings,
    /// Processes that take another game, each with its program's number; the longest idle first.
    idle: Mutex<VecDeque<(usize, Connection)>>,
    programs: AtomicUsize,
    reaper: Arc<Reaper>,
}

impl Host {
    /// A host with no bots yet.
    ///
    /// # Errors
    /// If the process that cleans up after a run cannot be started.
    pub fn new(settings: Settings) -> Result<Arc<Self>, Error> {
        let reaper =
            Reaper::start().map_err(|cause| Error::Start { program: "sh".into(), cause })?;
        let (idle, programs) = Default::default();
        Ok(Arc::new(Self { settings, idle, programs, reaper: Arc::new(reaper) }))
    }

    /// A bot that speaks the protocol: a program and its arguments. It is started once as a check.
    ///
    /// # Errors
    /// If it does not start, or does not answer `hello`.
    pub fn command<G: Game>(
        self: &Arc<Self>,
        words: Vec<OsString>,
        dialect: Arc<dyn Dialect<G>>,
    ) -> Result<Program<G>, Error> {
        self.program(Launch { words, greeting: Vec::new() }, dialect)
    }

    /// A Python file, run by the dialect's adapter. It is loaded once as a check.
    ///
    /// # Errors
    /// If the interpreter does not start, or the file does not load.
    pub fn python<G: Game>(
        self: &Arc<Self>,
        file: &Path,
        dialect: Arc<dyn Dialect<G>>,
    ) -> Result<Program<G>, Error> {
        let modules = dialect.python();
        let modules =
            modules.ok_or_else(|| Error::Load(format!("{} takes no Python files", G::NAME)))?;
        let words = python::command(&self.settings.python);
        self.program(Launch { words, greeting: python::greeting(modules, file) }, dialect)
    }

    fn program<G: Game>(
        self: &Arc<Self>,
        launch: Launch,
        dialect: Arc<dyn Dialect<G>>,
    ) -> Result<Program<G>, Error> {
        let number = self.programs.fetch_add(1, Ordering::Relaxed);
        let source = Arc::new(Source { host: Arc::clone(self), number, launch, game: G::NAME });
        let (_, hello) = source.connect(0)?;
        Ok(Program { clocks: dialect.clocks(), found: hello.found, source, dialect })
    }

    /// Runs `main(arguments)` of one of `modules` on our own terminal, with no clock.
    ///
    /// # Errors
    /// If the interpreter does not start.
    pub fn run_python(
        &self,
        modules: PythonModules,
        main: &str,
        arguments: Value,
    ) -> Result<ExitStatus, Error> {
        let failed =
            |cause| Error::Start { program: self.settings.python.display().to_string(), cause };
        let greeting = python::script_greeting(modules, main, arguments).map_err(failed)?;
        let mut command = self.wrapped(&python::command(&self.settings.python));
        self.reaper.adopt(command.arg(greeting.path()));
        command.status().map_err(|cause| cannot_start(&command, cause))
    }

    fn wrapped(&self, words: &[OsString]) -> Command {
        let mut words = self.settings.wrap.iter().chain(words);
        let mut command = Command::new(words.next().cloned().unwrap_or_default());
        command.args(words).envs(THREAD_VARIABLES.map(|name| (name, "1"))).envs(python::VARIABLES);
        command
    }

    fn idle(&self) -> MutexGuard<'_, VecDeque<(usize, Connection)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn cannot_start(command: &Command, cause: io::Error) -> Error {
    Error::Start { program: command.get_program().display().to_string(), cause }
}

struct Launch {
    words: Vec<OsString>,
    /// What is sent before the protocol begins.
    greeting: Vec<u8>,
}

/// Where one program's processes come from.
pub(crate) struct Source {
    host: Arc<Host>,
    number: usize,
    launch: Launch,
    game: &'static str,
}

impl Source {
    /// A process that is ready for a game, and its answer to `hello`.
    pub(crate) fn connect(&self, seed: u32) -> Result<(Connection, Reply), Error> {
        let kept = {
            let mut idle = self.host.idle();
            idle.iter()
                .rposition(|&(number, _)| number == self.number)
                .and_then(|at| idle.remove(at))
        };
        // A process that went bad while idle must not cost the bot a game.
        let greeted = kept.and_then(|(_, connection)| self.greet(connection, seed).ok());
        greeted.map_or_else(|| self.greet(self.spawn()?, seed), Ok)
    }

    fn spawn(&self) -> Result<Connection, Error> {
        let Host { settings, reaper, .. } = &*self.host;
        let command = || self.host.wrapped(&self.launch.words);
        let child = Child::spawn(command(), settings.memory, reaper);
        let mut child = child.map_err(|cause| cannot_start(&command(), cause))?;
        child.send(&self.launch.greeting);
        Ok(Connection::new(child))
    }

    fn greet(&self, mut connection: Connection, seed: u32) -> Result<(Connection, Reply), Error> {
        connection.send(Request::Hello {
            protocol: "arena",
            version: PROTOCOL_VERSION,
            game: self.game,
            seed,
        });
        match connection.receive(Some(LOAD_LIMIT)) {
            Ok(Reply { error: Some(cause), found: Value::Bool(false), .. }) => {
                Err(Error::NoPlayer(cause))
            }
            Ok(Reply { error: Some(cause), .. })
            | Err(Silence::Nonsense(cause) | Silence::Gone(cause)) => Err(Error::Load(cause)),
            Err(Silence::Late) => Err(Error::Load(format!(
                "it was not ready after {} s{}",
                LOAD_LIMIT.as_secs(),
                connection.printed.last_words()
            ))),
            Ok(reply) => {
                connection.follow(reply.pid);
                Ok((connection, reply))
            }
        }
    }

    /// Keeps a process for another game.
    pub(crate) fn release(&self, connection: Connection) {
        let mut idle = self.host.idle();
        idle.push_back((self.number, connection));
        let oldest = (idle.len() > self.host.settings.idle_processes).then(|| idle.pop_front());
        // Ending a process takes a moment, which others need not wait for.
        drop(idle);
        drop(oldest);
    }
}

/// A bot that runs outside, and is known to load.
pub struct Program<G> {
    source: Arc<Source>,
    dialect: Arc<dyn Dialect<G>>,
    clocks: Clocks,
    found: Value,
}

impl<G: Game> Program<G> {
    /// Replaces the game's own time limits.
    #[must_use]
    pub fn with_clocks(self, clocks: Clocks) -> Self {
        Self { clocks, ..self }
    }

    /// What the Python adapter found in the file: its player's `found` attribute.
    pub fn found(&self) -> &Value {
        &self.found
    }

    /// The bot for one seat of one game.
    pub fn contestant(&self) -> Box<dyn game_core::Contestant<G>> {
        Box::new(Outsider::new(Arc::clone(&self.source), Arc::clone(&self.dialect), self.clocks))
    }
}
