//! The course's simplified MDP, which sees only the column heights, the highest hole and the piece.
//!
//! ```
//! use std::sync::Arc;
//!
//! use tetris_mdp::simplified::{Model, Player, Style};
//! use tetris_mdp::{PieceSet, Tetris, game_core};
//!
//! let solution = Model::new(4, PieceSet::Course)?.solve(0.9, |_sweep| {})?;
//! assert!((solution.value() - 2.518285).abs() < 1e-6);
//!
//! let bot = Player::new(Arc::new(solution), Style::Lookahead);
//! let record = game_core::play(&Tetris::course(4)?, 1, vec![Box::new(bot)])?;
//! println!("{} lines", record.seats[0].metrics[0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Indices
//!
//! On a board of size `n`, with the column heights `h` and the [mark](tetris_rules::View::mark):
//!
//! ```text
//! after  = h[0] + h[1] n + ... + h[n-1] n^(n-1) + mark n^n
//! state  = after + piece n^(n+1)
//! action = rotation n + column
//! ```
//!
//! An *afterstate* is thus a state before its piece is drawn.

mod model;
mod player;
mod skyline;
mod solution;
mod solver;
mod tables;

pub use finite_mdp::Sweep;
pub use model::{Model, Transition};
pub use player::{Player, PolicyTable, Style};
pub use solution::Solution;
pub(crate) use solution::Stored;

/// Why the simplified MDP could not be built or solved, or a table does not suit it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no model of this size.
    #[error("the simplified model has sizes 4, 5 and 6, not {0}")]
    Size(usize),
    /// A table is not of the model's length.
    #[error("the table has {given} entries, but this model needs {needed}")]
    Length {
        /// The table's length.
        given: usize,
        /// The model's.
        needed: usize,
    },
    /// A policy table holds a number too large for an action.
    #[error("state {state} has the action {action}, but the last is {last}")]
    Action {
        /// The first state at fault.
        state: usize,
        /// Its entry.
        action: i64,
        /// The highest action.
        last: usize,
    },
    /// The solver refused the model.
    #[error(transparent)]
    Model(#[from] finite_mdp::ModelError),
    /// The discount is out of range, or the solver failed.
    #[error(transparent)]
    Solve(#[from] finite_mdp::SolveError),
}
