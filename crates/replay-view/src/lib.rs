#![doc = include_str!("../README.md")]

pub mod page;
mod file;
mod limits;
mod recorder;
mod replay;
pub mod terminal;
mod tidy;

pub use file::FileError;
pub use limits::MAX_TURNS;
pub use recorder::Recorder;
pub use replay::{Ending, Frame, Header, Replay};
