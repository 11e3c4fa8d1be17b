//! Statistics for the question "is this bot really better?".
//!
//! Play both bots on the same boards and test the differences, board by board. The luck of a board
//! then cancels out, which takes far fewer games than comparing two separate means.
//!
//! ```
//! use match_stats::{PairedTest, Summary};
//!
//! let new = [12.0, 30.0, 21.0, 9.0, 26.0];
//! let old = [10.0, 27.0, 19.0, 8.0, 23.0];
//! assert_eq!(Summary::of(&new).unwrap().median, 21.0);
//!
//! let test = PairedTest::of(&new, &old).unwrap();
//! assert!((test.mean_difference - 2.2).abs() < 1e-12);
//! assert!(test.p_value.unwrap() < 0.01);
//! ```

mod elo;
mod student;
mod summary;

pub use elo::Results;
pub use student::{Interval, PairedTest, mean_interval};
pub use summary::Summary;
