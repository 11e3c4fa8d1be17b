//! Plays many games in parallel and reports which bot is better.
//!
//! A [`Contest`] seats [`Entrant`]s on a run of boards. Its [`Report`] depends on the seed and the
//! options alone, whatever the number of threads; only thinking times vary.
//!
//! ```
//! use match_runner::{Contest, Entrant};
//! use pyrat_bots::{GreedyEachTurn, Random};
//! use pyrat_rules::{PyRat, Setup};
//!
//! let game = PyRat::new(Setup::current().players(2))?;
//! let greedy = Entrant::new("greedy", || GreedyEachTurn);
//! let random = Entrant::new("random", || Random);
//! let report = Contest::duel(&game, greedy, random).seed(1).boards(20).run()?;
//!
//! assert_eq!(report.comparisons[0].better.as_deref(), Some("greedy"));
//! println!("{}", report.comparisons[0].verdict());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contest;
mod entrant;
mod figures;
mod format;
mod pool;
mod report;
mod tally;
mod verdict;

pub use contest::{Contest, Error, Played};
pub use entrant::Entrant;
pub use figures::{decimals_for, p_value_text};
pub use report::{
    BotReport, Comparison, FirstFault, NotableGame, Opponent, Report, Standing, ThinkTime,
};
