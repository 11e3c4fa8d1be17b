//! The user's keyboard and screen, lent to a Python bot that is being debugged.

use serde::Deserialize;

/// Where a Python bot's `print`, `input` and `breakpoint` lead.
#[derive(Clone, Copy, Debug)]
pub struct Console {
    /// Shows text at once.
    pub write: fn(&str),
    /// The next line with its line end, or nothing at the end of the input.
    pub read_line: fn() -> String,
}

/// What `arena_console.py` asks for.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ConsoleUse {
    Write(String),
    ReadLine,
}
