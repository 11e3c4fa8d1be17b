//! How long to wait for a bot that may never answer.
//!
//! A slow bot and a hung one look alike, so a program is judged by its past in this run. Each hang
//! costs it patience, but it is always given several times as long as its slowest answer took.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// No wait is cut below this.
const SHORTEST: Duration = Duration::from_millis(100);
/// Nor below this many times the slowest answer.
const MARGIN: u32 = 4;
/// After so many games in a row that end on a missing answer, the clock itself is cut.
const LOST_GAMES: u32 = 4;
/// The first of the games that get the whole clock all the same. The gaps between them double.
const FIRST_RETRIAL: u32 = 16;

/// What a bot is asked to do. Its past in one stage says nothing about another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Load,
    Preparation,
    Turn,
    End,
}

#[derive(Default)]
struct Past {
    slowest: Duration,
    hangs: u32,
    /// The games in a row that ended with no answer in this stage.
    lost_games: u32,
}

impl Past {
    fn enough(&self) -> Duration {
        (self.slowest * MARGIN).max(SHORTEST)
    }
}

#[derive(Default)]
pub(crate) struct Patience(Mutex<[Past; 4]>);

impl Patience {
    /// How long to wait before calling it hung: `at_first`, halved for each earlier hang.
    pub(crate) fn with(&self, stage: Stage, at_first: Duration) -> Duration {
        let past = &self.stages()[stage as usize];
        (at_first / 2_u32.saturating_pow(past.hangs)).max(past.enough().min(at_first))
    }

    /// The clock for a game. It is `limit`, unless waiting that out has been in vain game after game.
    pub(crate) fn clock(&self, stage: Stage, limit: Duration) -> Duration {
        let past = &self.stages()[stage as usize];
        let is_retrial = past.lost_games >= FIRST_RETRIAL && past.lost_games.is_power_of_two();
        if past.lost_games < LOST_GAMES || is_retrial { limit } else { limit.min(past.enough()) }
    }

    pub(crate) fn note_answer(&self, stage: Stage, took: Duration) {
        let past = &mut self.stages()[stage as usize];
        past.slowest = past.slowest.max(took);
    }

    pub(crate) fn note_hang(&self, stage: Stage) {
        self.stages()[stage as usize].hangs += 1;
    }

    /// A game has ended, perhaps with a request `unanswered`.
    pub(crate) fn note_game(&self, unanswered: Option<Stage>) {
        for stage in [Stage::Preparation, Stage::Turn] {
            let lost = &mut self.stages()[stage as usize].lost_games;
            *lost = if unanswered == Some(stage) { *lost + 1 } else { 0 };
        }
    }

    fn stages(&self) -> MutexGuard<'_, [Past; 4]> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(3);

    #[test]
    fn a_program_that_always_hangs_gets_few_whole_clocks() {
        let (patience, mut whole, mut waited) = (Patience::default(), Vec::new(), Duration::ZERO);
        for game in 0..200 {
            let clock = patience.clock(Stage::Turn, LIMIT);
            whole.extend((clock == LIMIT).then_some(game));
            waited += patience.with(Stage::Turn, LIMIT);
            patience.note_hang(Stage::Turn);
            patience.note_game(Some(Stage::Turn));
        }
        assert_eq!(whole, [0, 1, 2, 3, 16, 32, 64, 128]);
        assert!(waited < 2 * LIMIT + 200 * SHORTEST);
        assert_eq!(patience.clock(Stage::Preparation, LIMIT), LIMIT);
        patience.note_game(None);
        assert_eq!(patience.clock(Stage::Turn, LIMIT), LIMIT);
    }

    #[test]
    fn a_slow_answer_earns_patience_that_hangs_do_not_take_away() {
        let patience = Patience::default();
        patience.note_answer(Stage::Turn, Duration::from_millis(500));
        for _ in 0..50 {
            patience.note_hang(Stage::Turn);
            patience.note_game(Some(Stage::Turn));
        }
        assert_eq!(patience.with(Stage::Turn, LIMIT), Duration::from_secs(2));
        assert_eq!(patience.clock(Stage::Turn, LIMIT), Duration::from_secs(2));
    }
}
