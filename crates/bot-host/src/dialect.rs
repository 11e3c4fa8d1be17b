//! What one game puts into the protocol.

use std::time::Duration;

use game_core::Game;
use serde_json::Value;

use crate::PythonModules;

/// How a game's views and actions are written as JSON, and how its clocks work.
pub trait Dialect<G: Game>: Send + Sync {
    /// What does not change during a game. It is sent once.
    fn board(&self, view: &G::View<'_>) -> Value;

    /// The position at one turn.
    fn view(&self, view: &G::View<'_>) -> Value;

    /// The position after the last turn.
    fn last_view(&self, view: &G::View<'_>) -> Value {
        self.view(view)
    }

    /// The action that a bot's answer stands for.
    ///
    /// # Errors
    /// If it stands for none. The text says what was expected.
    fn action(&self, view: &G::View<'_>, answer: &Value) -> Result<G::Action, String>;

    /// The game's own time limits.
    fn clocks(&self) -> Clocks;

    /// The adapter that runs Python files in this game, if there is one.
    fn python(&self) -> Option<PythonModules> {
        None
    }

    /// Whether a Python file runs in our working folder, unless it needs its own.
    fn runs_in_our_folder(&self) -> bool {
        false
    }

    /// The adapter that runs Java projects in this game, if there is one.
    #[doc(hidden)] // Shared with arena-contest, and no part of our interface.
    fn java(&self) -> Option<JavaAdapter> {
        None
    }
}

/// Java classes that stand in for a course's platform, and speak the protocol for its players.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)] // Shared with arena-contest, and no part of our interface.
pub struct JavaAdapter {
    /// The text of each source file.
    pub sources: &'static [&'static str],
    /// The main class and its first arguments. The player's folder, class and build follow.
    pub main: &'static [&'static str],
    /// The platform's package.
    pub package: &'static str,
    /// The interface that a player implements.
    pub interface: &'static str,
}

/// The time limits on a bot. `None` is no limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clocks {
    /// Before the first turn.
    pub preparation: Option<Duration>,
    /// For each turn.
    pub turn: Option<Duration>,
    /// What becomes of an answer that misses its turn.
    pub late: Late,
}

impl Clocks {
    /// Limits in milliseconds, of which 0 means none.
    pub fn from_millis(preparation: u64, turn: u64, late: Late) -> Self {
        let limit = |millis| (millis > 0).then(|| Duration::from_millis(millis));
        Self { preparation: limit(preparation), turn: limit(turn), late }
    }
}

/// What becomes of a late answer. Either way, the bot is sent nothing new until it has answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Late {
    /// It is played in the turn during which it arrives.
    Played,
    /// It is thrown away, and the bot is asked about the present turn.
    Dropped,
}
