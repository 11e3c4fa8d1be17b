#![doc = include_str!("../README.md")]

mod error;
mod instance;
mod layout;
mod metric;
mod reader;
mod scanner;
mod tour;

pub use error::Error;
pub use instance::Instance;
pub use metric::Metric;
pub use tour::{read_tours, write_tour};
