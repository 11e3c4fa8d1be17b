//! The contract between a game, its bots and whatever referees them.
//!
//! A [`Game`] is a set of rules, a [`Bot`] picks an action from a view, and [`play`] referees one
//! game and returns its [`Record`].
//!
//! ```
//! use game_core::{Answer, Bot, BotRng, Game, Metric, SetupError, Status};
//!
//! /// Count to ten in as few turns as possible, by one or two at a time.
//! struct Count;
//!
//! impl Game for Count {
//!     const NAME: &'static str = "count";
//!     const METRICS: &'static [Metric] = &[Metric::lower("turns")];
//!     type State = (u32, u32); // The count and the turns.
//!     type View<'a> = u32;
//!     type Action = bool; // Whether to count two.
//!
//!     fn seats(&self) -> usize { 1 }
//!     fn start(&self, _seed: u64) -> Result<(u32, u32), SetupError> { Ok((0, 0)) }
//!     fn status(&self, state: &(u32, u32)) -> Status {
//!         if state.0 < 10 { Status::Playing } else { Status::Over }
//!     }
//!     fn view(&self, state: &(u32, u32), _seat: usize) -> u32 { state.0 }
//!     fn step(&self, state: &mut (u32, u32), answers: &[Answer<bool>]) {
//!         state.0 += if answers[0] == Answer::Action(true) { 2 } else { 1 };
//!         state.1 += 1;
//!     }
//!     fn measure(&self, state: &(u32, u32), _seat: usize) -> Vec<f64> { vec![state.1.into()] }
//! }
//!
//! struct Hasty;
//!
//! impl Bot<Count> for Hasty {
//!     fn choose(&mut self, _count: &u32, _rng: &mut BotRng) -> bool { true }
//! }
//!
//! let record = game_core::play(&Count, 0, vec![Box::new(Hasty)])?;
//! assert_eq!(record.seats[0].metrics, [5.0]);
//! # Ok::<(), SetupError>(())
//! ```

mod bot;
mod contestant;
mod game;
mod record;
mod referee;
pub mod scene;
mod seeds;
mod thought;

pub use bot::Bot;
pub use contestant::{Contestant, Failure};
pub use game::{Answer, Better, Game, Metric, SetupError, Status};
pub use record::{Fault, Faults, Incident, Outcome, Record, SeatRecord};
pub use referee::{Turn, play, play_unwatched, play_watched};
pub use seeds::{BotRng, bot_rng, scramble};
pub use thought::{Choice, Thought};
