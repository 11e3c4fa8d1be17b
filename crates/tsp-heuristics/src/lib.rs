#![doc = include_str!("../README.md")]

mod distances;
mod error;
mod fragments;
mod pins;
mod problem;
mod run;
mod tour;
mod weights;

pub use distances::{Distance, Rounding};
pub use error::Error;
pub use problem::{MAX_CITIES, MAX_DISTANCE, MAX_MATRIX_CITIES, Problem};
pub use run::{Progress, Run, Solution, Stop};
pub use tour::Tour;
