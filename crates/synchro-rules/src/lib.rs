//! Synchro-donjon: one controller moves four players at once, each to its own exit.
//!
//! The boards, the turns and the traps are those of the 2021 contest, draw for draw.
//!
//! ```
//! use synchro_rules::{Action, EXITS, Generator, State};
//!
//! // Walk the players out one after another, through whatever lies in the way.
//! let mut state = State::new(Generator::CONTEST);
//! for (player, exit) in EXITS.into_iter().enumerate() {
//!     let Some(cell) = state.position().players[player] else { continue };
//!     for direction in state.position().board.path(cell, exit).unwrap() {
//!         state.play(Action::Move(direction));
//!     }
//! }
//! assert_eq!((state.turns(), state.damage(), state.score()), (39, 50, Some(61)));
//! ```
//!
//! A search needs only [`Position`], which is `Copy` and leaves chance out of a turn. [`State`]
//! adds the generator and the score, and [`Synchro`] is the game that a referee runs.

mod action;
mod board;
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
pub use board::{Board, BoardError, CELLS, Cell, EXITS, HEIGHT, STARTS, WIDTH, coordinates};
pub use game::Synchro;
pub use generator::Generator;
pub use position::{DAMAGE, PLAYERS, Position, Toll};
pub use state::{BASE_SCORE, State, View};
pub use tile::{Colour, Tile};
pub use trap::{Effect, Event, Sprung};
