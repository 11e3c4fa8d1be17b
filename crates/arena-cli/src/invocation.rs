//! How this program was started.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, io};

/// A command that runs inside Python, whose process has the interpreter's name and arguments.
#[doc(hidden)] // For the Python package, and no part of our interface.
pub struct Invocation {
    /// The script that stands for `arena`.
    pub executable: PathBuf,
    /// The command's name, and then its arguments.
    pub arguments: Vec<OsString>,
    /// The interpreter, which also runs the bots.
    pub python: OsString,
}

static EMBEDDED: OnceLock<Invocation> = OnceLock::new();

impl Invocation {
    /// Takes the place of the process's own, from now on.
    pub fn install(self) {
        EMBEDDED.get_or_init(|| self);
    }
}

/// The program's name, and then its arguments.
#[doc(hidden)] // For the `arena` crate, and no part of our interface.
pub fn program_arguments() -> Vec<OsString> {
    // The shells of Windows leave wildcards for the program to expand.
    EMBEDDED.get().map_or_else(|| wild::args_os().collect(), |own| own.arguments.clone())
}

pub(crate) fn executable() -> io::Result<PathBuf> {
    EMBEDDED.get().map_or_else(env::current_exe, |own| Ok(own.executable.clone()))
}

pub(crate) fn own_python() -> Option<OsString> {
    EMBEDDED.get().map(|own| own.python.clone())
}
