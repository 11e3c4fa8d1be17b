//! The `arena` command, inside Python.

use std::ffi::OsString;
use std::path::PathBuf;

use arena_cli::{Error, Invocation, exit_code};
use pyo3::prelude::*;

/// Runs the command, and gives its exit status.
#[pyfunction]
pub(crate) fn run_command(
    py: Python,
    executable: PathBuf,
    arguments: Vec<OsString>,
    python: OsString,
) -> u8 {
    Invocation { executable, arguments, python }.install();
    let outcome = py.detach(arena::run);
    let status = match outcome {
        Ok(()) => 0,
        Err(Error::Input(_)) => 2,
        Err(_) => 1,
    };
    // This prints the error.
    exit_code(outcome);
    status
}
