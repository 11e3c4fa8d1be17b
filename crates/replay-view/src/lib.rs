//! Replays of any game: a file, a terminal viewer and self-contained pages.

pub mod page;
mod file;
mod recorder;
mod replay;

pub use recorder::Recorder;
pub use replay::{Ending, Frame, Header, Replay};
