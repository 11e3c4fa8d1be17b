//! Standard output for results, standard error for everything else.

use std::io::{self, ErrorKind, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::Error;

/// Writes a result and a newline to standard output.
///
/// # Errors
/// If writing fails, unless only because the reader has gone, as `head` does.
pub fn print(text: &str) -> Result<(), Error> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::failure(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

/// Writes one JSON value to standard output.
///
/// # Errors
/// As [`print()`].
pub fn print_json(value: &impl Serialize) -> Result<(), Error> {
    print(&serde_json::to_string_pretty(value).map_err(Error::failure)?)
}

/// Writes lines of progress or advice to standard error, if anyone still reads it.
pub fn tell(text: &str) {
    let _ = writeln!(io::stderr(), "{}", printable_lines(text));
}

/// Writes a warning to standard error.
pub fn warn(text: &str) {
    tell(&format!("warning: {}", printable(text)));
}

/// A bar over `total` things called `unit`. It shows only on a terminal, and clears when dropped.
#[doc(hidden)] // Its type is indicatif's, which is no part of our interface.
pub fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{bar:32}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style =
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Spells out control characters, so that a user's text cannot steer the terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|c| if steers(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A control character, or one that reorders the text around it.
fn steers(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// As [`printable`], but line ends and tabs stay, as a traceback needs.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}
