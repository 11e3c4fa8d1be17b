//! Results on disk as they arrive, so that a contest can be resumed, extended, or played in shares.
//!
//! A journal is JSON Lines: a [`Header`], and then a line for each game. Every line ends in a
//! checksum, which tells a line torn by a crash from one that was damaged later.
//!
//! ```
//! use std::sync::Mutex;
//!
//! use match_runner::journal::{Header, Journal, Merged};
//! use match_runner::{Contest, Entrant, Shard};
//! use pyrat_rules::{PyRat, Setup};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("run.jsonl");
//! let game = PyRat::new(Setup::current())?;
//! let greedy = Entrant::new("greedy", || pyrat_bots::GreedyEachTurn);
//! let contest = Contest::apart(&game, vec![greedy]).boards(10);
//!
//! // Run a second time, this would find all ten games and play none.
//! let (mut journal, ledger) = Journal::open(&path, &Header::new(contest.schedule()?, Shard::WHOLE))?;
//! contest.run_into(&Mutex::new(ledger), |game| {
//!     journal.append(game.number, game.record).map_err(std::io::Error::other)
//! })?;
//! journal.sync()?;
//!
//! assert_eq!(Merged::read(&[path])?.ledger.played(), 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # How it works
//!
//! Every game of a contest has a number, which follows from the schedule alone. So a run only has
//! to append each result with its number. To resume, it reads the results back into a
//! [`Ledger`](crate::Ledger), and plays the numbers that are missing. To merge, it reads several
//! journals into one ledger. A line that is whole is never rewritten, so a crash can spoil only
//! the last one.
//!
//! # Terms
//!
//! - The *header* says which run the journal is of. Its *identity* lists what else decides the
//!   results, such as options and clocks, so that the results of different runs are never mixed.
//! - *Sources* are the fingerprints of the files that the bots read while they play.
//! - A *shard* is one share of a contest's games, and has a journal of its own.
//! - An *extension* is a line which says that the contest has grown to more boards.
//! - A line is *intact* if its checksum is right. A last line that was cut short is *torn*, and its
//!   game is played again. Any other flaw is *damage*, and the journal is refused.
//!
//! # Reading the source
//!
//! 1. `header.rs` and `line.rs` define what the lines hold.
//! 2. `reader.rs` reads them, and tells a torn line from a damaged one.
//! 3. `writer.rs` starts or resumes a journal and appends to it, under the lock of `lock.rs`.
//! 4. `merge.rs` reads several journals, and names the games that are missing or repeated.
//! 5. `sources.rs` compares the bots' files between runs.

mod error;
mod format;
mod header;
mod inspect;
mod line;
mod lock;
mod merge;
mod reader;
mod sources;
mod wording;
mod writer;

pub use error::{Error, Problem};
pub use header::Header;
pub use lock::lock;
pub use merge::Merged;
pub use sources::Sources;
pub use writer::Journal;
