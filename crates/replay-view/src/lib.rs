#![doc = include_str!("../README.md")]

mod advice_text;
mod advisor;
mod bounded;
mod file;
mod limits;
pub mod page;
mod recorder;
mod replay;
mod standings;
pub mod terminal;

pub use advisor::Advisor;
pub use file::FileError;
pub use limits::MAX_TURNS;
pub use recorder::Recorder;
pub use replay::{Advice, Ending, Frame, Header, Replay};
