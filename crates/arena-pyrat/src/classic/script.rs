//! Runs a script that was written for the `pyrat` library.

use std::path::Path;

use arena_cli::{Error, HostArgs, read_text};
use serde_json::json;

use crate::python::MODULES;

const SCRIPT_LIMIT_MB: u64 = 64;

/// Ends the process with the script's status, unless that is success.
pub(super) fn run(host: &HostArgs, file: &Path, arguments: &[String]) -> Result<(), Error> {
    read_text(file, SCRIPT_LIMIT_MB)?;
    let request = json!({ "file": file, "arguments": arguments });
    // The host is dropped here, and ends whatever the script has left running.
    let status = host.host()?.run_python(MODULES, "arena_script", request).map_err(Error::input)?;
    match status.code() {
        Some(0) => Ok(()),
        Some(code) => std::process::exit(code),
        None => Err(Error::failure(format!("{} was ended by {status}", file.display()))),
    }
}
