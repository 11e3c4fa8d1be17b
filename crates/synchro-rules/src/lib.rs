#![doc = include_str!("../README.md")]

mod action;
mod board;
mod error;
mod game;
mod generate;
mod generator;
mod path;
mod position;
mod scene;
mod state;
mod tile;
mod trap;

pub use action::{Action, Direction};
pub use board::{Board, CELLS, Cell, EXITS, HEIGHT, STARTS, WIDTH, coordinates};
pub use error::BoardError;
pub use game::Synchro;
pub use game_core;
pub use generator::Generator;
pub use position::{DAMAGE, PLAYERS, Position, Toll};
pub use state::{BASE_SCORE, State, View};
pub use tile::{Colour, Tile};
pub use trap::{Effect, Event, Sprung};
