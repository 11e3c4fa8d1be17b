//! PyRat: players race through a maze for cheese.
//!
//! Both rule sets are here, turn for turn: the *current* one of Bastien Pasdeloup's `pyrat`
//! library, and the *legacy* one of Vincent Gripon's command-line game. A seed gives the same maze,
//! cheese and neighbour order as in the original.
//!
//! ```
//! use pyrat_rules::{Move, PyRat, Setup, State};
//!
//! let game = PyRat::new(Setup::current())?;
//! let mut state = State::new(game.board(42)?);
//!
//! // Walk to the nearest cheese.
//! while state.players()[0].score == 0.0 {
//!     let view = state.view(0);
//!     let route = view.route_to_nearest_cheese().unwrap();
//!     state.step(&[view.first_move(&route)]);
//! }
//! assert_eq!(state.cheese_left(), 20);
//! # Ok::<(), pyrat_rules::BoardError>(())
//! ```

mod board;
mod error;
mod files;
mod game;
mod generate;
mod moves;
mod player;
mod scene;
mod setup;
mod state;
mod view;

pub use board::{Board, Rules, legacy_cell};
pub use error::BoardError;
pub use files::{FileError, FixedMaze, SavedGame, SavedGameError};
pub use game::PyRat;
pub use generate::{CurrentMaze, Holes, LegacyMaze, Seeds};
pub use maze_graph::{Cell, Maze, Route, RouteCache};
pub use moves::Move;
pub use player::{Player, Tally};
pub use setup::{MAX_PLAYERS, MAX_SIDE, Mazes, Seat, Setup, Start};
pub use state::State;
pub use view::View;
