//! The entry point, which turns a command or a Python file into a [`Program`].

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitStatus;
use std::sync::Arc;

use game_core::Game;
use serde_json::Value;

use crate::pool::{Launch, ProcessPool};
use crate::{
    Dialect, Error, FileUse, Program, PythonBot, PythonModules, Sandbox, Settings, python,
};

/// Runs bots in child processes. None of them outlives the host and its [`Program`]s.
pub struct Host {
    pool: Arc<ProcessPool>,
    sandbox: Option<Sandbox>,
}

impl Host {
    /// A host with no bots yet.
    ///
    /// # Errors
    /// If the process that cleans up after a run cannot be started.
    pub fn new(settings: Settings) -> Result<Arc<Self>, Error> {
        let pool = Arc::new(ProcessPool::new(settings)?);
        Ok(Arc::new(Self { pool, sandbox: None }))
    }

    /// The same host, but the bots that are loaded through it run in `sandbox`. Tell the user of
    /// any [gaps](Sandbox::gaps) first.
    pub fn sandboxed(&self, sandbox: Sandbox) -> Arc<Self> {
        Arc::new(Self { pool: Arc::clone(&self.pool), sandbox: Some(sandbox) })
    }

    /// A private folder, which is removed when the run ends, however it ends.
    ///
    /// # Errors
    /// If it cannot be made.
    #[doc(hidden)] // Shared with arena-contest, and no part of our interface.
    pub fn scratch(&self) -> std::io::Result<&Path> {
        self.pool.scratch.create()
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
        let launch = Launch {
            words,
            bootstrap: Vec::new(),
            python_file: None,
            sandbox: self.sandbox.clone(),
        };
        Program::load(&self.pool, launch, dialect)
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
        self.python_bot(&PythonBot::new(file), dialect)
    }

    /// As [`python`](Self::python), for a file that is given settings.
    ///
    /// # Errors
    /// As [`python`](Self::python), and if it does not take them.
    pub fn python_bot<G: Game>(
        self: &Arc<Self>,
        bot: &PythonBot,
        dialect: Arc<dyn Dialect<G>>,
    ) -> Result<Program<G>, Error> {
        let ProcessPool { settings, scratch, .. } = &*self.pool;
        let modules = dialect.python();
        let modules =
            modules.ok_or_else(|| Error::Load(format!("{} takes no Python files", G::NAME)))?;
        let words = python::command(match self.sandbox {
            Some(_) => &self.pool.runtime().python,
            None => &settings.python,
        });
        let bootstrap =
            python::bootstrap(modules, bot, dialect.runs_in_our_folder(), settings, &scratch.path);
        let launch = Launch {
            words,
            bootstrap,
            python_file: Some(bot.file.clone()),
            sandbox: self.sandbox.clone(),
        };
        Program::load(&self.pool, launch, dialect)
    }

    /// Has Python bots report the files that they use, in every game that starts from now on.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn watch_files(&self) {
        self.pool.file_log.turn_on();
    }

    /// What they have reported since the last call. Installed packages' files are left out.
    #[doc(hidden)] // Likewise.
    pub fn take_file_uses(&self) -> Vec<FileUse> {
        self.pool.file_log.take()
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
        self.pool.run_python(modules, main, arguments)
    }
}
