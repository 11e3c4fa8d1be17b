use std::fmt;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// What is kept of a finished game. Its size does not depend on the game's length.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The board's seed.
    pub seed: u64,
    /// Whether the game was stopped at a limit on its length.
    pub cut: bool,
    /// Whether it was cut because nobody moved any more.
    pub stalled: bool,
    /// How each seat did.
    pub seats: Vec<SeatRecord>,
}

impl Record {
    /// A record made elsewhere, such as one read from a file.
    pub fn new(seed: u64, cut: bool, seats: Vec<SeatRecord>) -> Self {
        Self { seed, cut, stalled: false, seats }
    }
}

/// How one seat did in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatRecord {
    /// The values of [`Game::METRICS`](crate::Game::METRICS), in order.
    pub metrics: Vec<f64>,
    /// The result against the rivals, if there were any.
    pub outcome: Option<Outcome>,
    /// The bot's faults.
    pub faults: Faults,
    /// Wall time spent in the bot, preparation included.
    pub think_seconds: f64,
    /// Its first fault of each kind.
    pub incidents: Vec<Incident>,
    /// The beginning and the end of what an outside bot printed.
    pub printed: String,
}

/// One fault, and how it came about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Incident {
    /// The turn; 0 for preparation.
    pub turn: u64,
    /// The kind.
    pub fault: Fault,
    /// The cause, such as a traceback. It is the bot's own text.
    pub cause: String,
}

/// A seat's result against its rivals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// It beat them all.
    Win,
    /// Nobody beat it, but it did not win alone.
    Draw,
    /// A rival did better.
    Loss,
}

/// A way in which a bot fails to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// It ran out of time.
    Timeout,
    /// It panicked or died.
    Crash,
    /// The rules do not allow its answer.
    Illegal,
}

/// A noun, as in "its first illegal answer".
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Illegal => "illegal answer",
        })
    }
}

/// A count of each [`Fault`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faults {
    /// Late answers.
    pub timeout: u64,
    /// Crashes.
    pub crash: u64,
    /// Answers that the rules do not allow.
    pub illegal: u64,
}

impl Faults {
    /// The number of faults of all kinds.
    pub fn total(&self) -> u64 {
        self.timeout + self.crash + self.illegal
    }

    pub(crate) fn count(&mut self, fault: Fault) {
        match fault {
            Fault::Timeout => self.timeout += 1,
            Fault::Crash => self.crash += 1,
            Fault::Illegal => self.illegal += 1,
        }
    }
}

impl AddAssign for Faults {
    fn add_assign(&mut self, other: Self) {
        self.timeout += other.timeout;
        self.crash += other.crash;
        self.illegal += other.illegal;
    }
}
