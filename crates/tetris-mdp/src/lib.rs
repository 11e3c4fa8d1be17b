//! Small-board Tetris solved by value iteration, and its policy file.
//!
//! [`exact`] solves the real game, [`simplified`] solves the course's model of it, and a [`Policy`]
//! saves and loads the solution of either.
//!
//! ```
//! use tetris_mdp::{Policy, exact};
//! use tetris_rules::Tetris;
//!
//! let game = Tetris::course(4)?;
//! let solution = exact::Solver::new(&game).solve(|_sweep| {})?;
//! assert_eq!(format!("{:.4}", solution.value()), "7.4164");
//!
//! let file = Policy::from(solution).to_bytes();
//! if let Policy::Exact(solution) = Policy::read_for(&file[..], &game)? {
//!     let record = game_core::play(&game, 1, vec![Box::new(exact::Player::new(solution))])?;
//!     println!("{} lines", record.seats[0].metrics[0]);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod exact;
mod policy;
mod rules;
pub mod simplified;

pub use policy::{FileError, Policy};
pub use rules::Rules;
