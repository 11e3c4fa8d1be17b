//! Watching a game in a terminal: a saved one with [`show`], or one in progress with [`Live`].

mod board;
mod glyphs;
mod grid;
mod keys;
mod live;
mod panel;
mod playback;
mod screen;
mod terrain;
#[cfg(test)]
mod tests;
mod viewer;
mod window;

use std::io::{self, ErrorKind, IsTerminal, Write};

pub use keys::{Key, KeySet, Prompt};
pub use live::{Keyboard, Live};

use crate::Replay;
use viewer::Viewer;

/// Plays a replay until the user quits. Without a terminal, writes its [`plain_text`] instead.
///
/// # Errors
/// If the terminal cannot be read or written.
pub fn show(replay: &Replay) -> io::Result<()> {
    if is_interactive() {
        return live::run(Viewer::new(replay.clone()), None);
    }
    match writeln!(io::stdout().lock(), "{}", plain_text(replay)) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Whether there is a screen to draw on, and a keyboard to read.
pub fn is_interactive() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

/// The first and the last position of a game, with no escape sequence.
pub fn plain_text(replay: &Replay) -> String {
    let mut viewer = Viewer::new(replay.clone());
    let opening = window::as_text(&viewer);
    if viewer.playback.is_at_end() {
        return opening;
    }
    viewer.playback.seek(usize::MAX);
    format!("{opening}\n\n{}", window::as_text(&viewer))
}
