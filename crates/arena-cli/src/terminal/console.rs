//! `play --debug`: our standard streams, lent to a Python bot.

use std::io::{self, Write};

use arena_contest::Console;

/// With `--json`, standard output is taken by the one JSON object.
pub(crate) fn console(to_stderr: bool) -> Console {
    let to_output = |text: &str| write_now(io::stdout(), text);
    let to_errors = |text: &str| write_now(io::stderr(), text);
    Console { write: if to_stderr { to_errors } else { to_output }, read_line }
}

/// An output that fails here fails again for the report, which says so.
fn write_now(mut out: impl Write, text: &str) {
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

fn read_line() -> String {
    let mut line = String::new();
    io::stdin().read_line(&mut line).map(|_| line).unwrap_or_default()
}
