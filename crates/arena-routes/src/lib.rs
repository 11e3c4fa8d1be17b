#![doc = include_str!("../README.md")]

mod path;
mod tsp;

use std::fmt::Display;
use std::path::Path;

use arena_cli::Error;

pub use path::PathCommand;
pub use tsp::TspCommand;

/// The largest input file.
const FILE_LIMIT_MB: u64 = 1024;

/// Bad input, found in this file.
fn in_file(path: &Path, cause: impl Display) -> Error {
    Error::input(format!("{}: {cause}", path.display()))
}

/// A piece of a file, cut short enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("'{}...'", &text[..end]),
        None => format!("'{text}'"),
    }
}
