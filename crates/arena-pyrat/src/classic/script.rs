//! Runs a script that was written for the `pyrat` library.

use std::path::Path;

use arena_cli::{Error, HostArgs, read_text, warn};
use serde_json::json;

use crate::python::MODULES;

const SCRIPT_LIMIT_MB: u64 = 64;

/// Ends the process with the script's status, unless that is success.
pub(super) fn run(host: &HostArgs, file: &Path, arguments: &[String]) -> Result<(), Error> {
    let text = read_text(file, SCRIPT_LIMIT_MB)?;
    if text.contains("def turn")
        && !["__main__", "Game(", "PyRat("].iter().any(|it| text.contains(it))
    {
        warn(
            "this file has a player, but seems to start no game: `arena pyrat play FILE` plays it",
        );
    }
    let request = json!({ "file": file, "arguments": arguments });
    // The host is dropped here, and ends whatever the script has left running.
    let status = host.host()?.run_python(MODULES, "arena_script", request).map_err(Error::input)?;
    match status.code() {
        Some(0) => Ok(()),
        Some(code) => std::process::exit(code),
        None => Err(Error::failure(format!("{} was ended by {status}", file.display()))),
    }
}
