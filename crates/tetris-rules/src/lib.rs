//! A bitboard Tetris engine for any board, and the published feature controllers.
//!
//! Pieces fall straight down, one at a time and with no preview, and each full row scores one line.
//! [`Tetris`] is the game, [`Board`] its stack of cells, and [`Controller`] a strong, simple player.
//!
//! ```
//! use tetris_rules::{Controller, PieceSet, Tetris, Weights};
//!
//! let game = Tetris::new(10, 20, PieceSet::Standard)?.max_pieces(1000);
//! let record = game_core::play(&game, 1, vec![Box::new(Controller::new(Weights::DT10))])?;
//! assert!(record.cut && record.seats[0].metrics[0] > 380.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod board;
mod controller;
mod error;
mod features;
mod game;
mod lookahead;
mod piece;
mod random;
mod scene;
mod state;
mod sweep;
mod weights;

pub use action::Action;
pub use board::{Board, Placed};
pub use controller::Controller;
pub use error::Error;
pub use features::Features;
pub use game::Tetris;
pub use lookahead::Lookahead;
pub use piece::{Piece, PieceSet, Shape};
pub use random::Random;
pub use state::{State, View};
pub use weights::Weights;
