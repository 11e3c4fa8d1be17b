//! Starting bots' processes, and keeping a few between games.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde_json::Value;

use crate::connection::Connection;
use crate::file_use::FileLog;
use crate::platform::{Child, CleanupProcess};
use crate::sandbox::{Confinement, Runtime};
use crate::scratch::Scratch;
use crate::{Error, PythonModules, Sandbox, Settings, python};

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

/// How one program is started.
pub(crate) struct Launch {
    pub(crate) words: Vec<OsString>,
    /// What is sent before the protocol begins.
    pub(crate) bootstrap: Vec<u8>,
    /// The file that plays, unless the bot is a command.
    pub(crate) python_file: Option<PathBuf>,
    pub(crate) sandbox: Option<Sandbox>,
}

/// What all the programs of a host share.
pub(crate) struct ProcessPool {
    pub(crate) settings: Settings,
    /// Processes that take another game, each with its program's number; the longest idle first.
    idle: Mutex<VecDeque<(usize, Connection)>>,
    programs: AtomicUsize,
    cleanup: Arc<CleanupProcess>,
    pub(crate) file_log: Arc<FileLog>,
    pub(crate) scratch: Scratch,
    runtime: OnceLock<Runtime>,
}

impl ProcessPool {
    pub(crate) fn new(settings: Settings) -> Result<Self, Error> {
        let scratch = Scratch::new();
        let cleanup = CleanupProcess::start(&scratch.path)
            .map_err(|cause| Error::Start { program: "sh".into(), cause })?;
        Ok(Self {
            settings,
            idle: Mutex::default(),
            programs: AtomicUsize::new(0),
            cleanup: Arc::new(cleanup),
            file_log: Arc::default(),
            scratch,
            runtime: OnceLock::new(),
        })
    }

    /// What every sandbox holds.
    pub(crate) fn runtime(&self) -> &Runtime {
        self.runtime.get_or_init(|| Runtime::find(&self.settings))
    }

    /// Runs a Python script to its end, on our own terminal.
    pub(crate) fn run_python(
        &self,
        modules: PythonModules,
        main: &str,
        arguments: Value,
    ) -> Result<ExitStatus, Error> {
        let failed =
            |cause| Error::Start { program: self.settings.python.display().to_string(), cause };
        let bootstrap =
            python::script_bootstrap(modules, main, arguments, &self.settings, &self.scratch.path)
                .map_err(failed)?;
        let mut command = self.wrapped(&python::command(&self.settings.python));
        self.cleanup.add_mark(command.arg(bootstrap.path()));
        command.status().map_err(|cause| cannot_start(&command, cause))
    }

    pub(crate) fn next_number(&self) -> usize {
        self.programs.fetch_add(1, Ordering::Relaxed)
    }

    pub(crate) fn spawn(&self, launch: &Launch) -> Result<Connection, Error> {
        let mut command = self.wrapped(&launch.words);
        if self.settings.console.is_none() {
            // A window that waits to be closed would stop the game.
            command.env("MPLBACKEND", "Agg");
        }
        let child = self.confine(launch, &mut command).and_then(|confinement| {
            Child::spawn(&mut command, self.settings.memory, confinement, &self.cleanup)
        });
        let mut child = child.map_err(|cause| cannot_start(&command, cause))?;
        child.send(&launch.bootstrap);
        Ok(Connection::new(child, &self.settings))
    }

    fn confine(&self, launch: &Launch, command: &mut Command) -> io::Result<Option<Confinement>> {
        let Some(sandbox) = &launch.sandbox else { return Ok(None) };
        Confinement::new(sandbox, self.runtime(), self.scratch.create()?, command).map(Some)
    }

    pub(crate) fn take_idle(&self, program: usize) -> Option<Connection> {
        let mut idle = self.idle();
        let at = idle.iter().rposition(|&(number, _)| number == program)?;
        idle.remove(at).map(|(_, connection)| connection)
    }

    pub(crate) fn keep_idle(&self, program: usize, connection: Connection) {
        let mut idle = self.idle();
        idle.push_back((program, connection));
        let oldest = (idle.len() > self.settings.idle_processes).then(|| idle.pop_front());
        // Ending a process takes a moment, which others need not wait for.
        drop(idle);
        drop(oldest);
    }

    fn wrapped(&self, words: &[OsString]) -> Command {
        let words = [&self.settings.wrap, words].concat();
        let mut command = Command::new(words.first().cloned().unwrap_or_default());
        command.envs(THREAD_VARIABLES.map(|name| (name, "1"))).envs(python::VARIABLES);
        #[cfg(windows)]
        if let Some(raw) = crate::cmd_exe::raw_arguments(&words) {
            std::os::windows::process::CommandExt::raw_arg(&mut command, raw);
            return command;
        }
        command.args(words.iter().skip(1));
        command
    }

    fn idle(&self) -> MutexGuard<'_, VecDeque<(usize, Connection)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn cannot_start(command: &Command, cause: io::Error) -> Error {
    Error::Start { program: command.get_program().display().to_string(), cause }
}
