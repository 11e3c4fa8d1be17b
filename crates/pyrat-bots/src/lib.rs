//! Players for PyRat: the course's, each short enough to teach from, four sparring partners, and
//! the [`Champion`].
//!
//! ```
//! use pyrat_bots::{GreedyEachTurn, HeuristicGreedy, Lookahead};
//! use pyrat_rules::{PyRat, Setup};
//!
//! let game = PyRat::new(Setup::current().players(2))?;
//! let lookahead = HeuristicGreedy::new(Lookahead { depth: 3 });
//! let record = game_core::play(&game, 7, vec![Box::new(lookahead), Box::new(GreedyEachTurn)])?;
//! println!("{:?}", record.seats[0].outcome);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod champion;
mod greedy;
mod heuristic;
mod plan;
mod salesman;
mod sparring;
mod wander;

#[doc(hidden)]
pub use champion::Training;
pub use champion::{Budget, Champion, Mcts};
pub use greedy::{Greedy, GreedyEachCheese, GreedyEachTurn};
pub use heuristic::{Density, Heuristic, HeuristicGreedy, Lookahead, Nearest, Situation};
pub use salesman::{Planner, Salesman};
pub use sparring::{Cautious, Clusters, Forecaster, Racer};
pub use tsp_heuristics::Neighbourhood;
pub use wander::{Backtrack, ImprovedRandom, Random};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
