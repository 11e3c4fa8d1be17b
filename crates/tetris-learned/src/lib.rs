#![doc = include_str!("../README.md")]

mod network;
mod patterns;
mod player;
mod training;

pub use player::Learned;
pub use training::Training;
