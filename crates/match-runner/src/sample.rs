//! One bot's games as a comparison sees them: one observation a board.

use crate::ledger::StoredGame;

/// One bot's games, either all of them or those against one rival.
#[derive(Clone, Default)]
pub(crate) struct Sample {
    boards: Vec<Observation>,
    last_board: Option<u32>,
    /// For each seat that the bot took, its metrics in its first game there.
    first_results: Vec<(usize, Vec<f64>)>,
    /// Whether a game gave other metrics than the first in the same seat.
    varies: bool,
    pub(crate) counts: GameCounts,
}

/// A bot's games on one board.
#[derive(Clone, Copy, Default)]
struct Observation {
    total: f64,
    games: u32,
    is_unfinished: bool,
}

/// How many of a bot's games had each kind of trouble.
#[derive(Clone, Copy, Default)]
pub(crate) struct GameCounts {
    pub(crate) all: u64,
    pub(crate) cut: u64,
    /// Those of the cut games in which nobody moved any more.
    pub(crate) stalled: u64,
    pub(crate) crashed: u64,
    pub(crate) late_or_illegal: u64,
    /// The games in which the other side, which is not measured, had a fault.
    pub(crate) opponent_faulty: u64,
}

impl Sample {
    /// Adds the game that the bot played in `seat`. Games come in the order of their boards.
    pub(crate) fn add(&mut self, game: &StoredGame, board: u32, seat: usize, metric: usize) {
        let faults = game.seats[seat].faults();
        self.counts.all += 1;
        self.counts.cut += u64::from(game.cut);
        self.counts.stalled += u64::from(game.stalled);
        self.counts.crashed += u64::from(faults.crash > 0);
        self.counts.late_or_illegal += u64::from(faults.timeout + faults.illegal > 0);

        if self.last_board != Some(board) {
            self.last_board = Some(board);
            self.boards.push(Observation::default());
        }
        let results = game.values(seat);
        if let Some(observation) = self.boards.last_mut() {
            observation.total += results[metric];
            observation.games += 1;
            observation.is_unfinished |= game.cut || faults.crash > 0;
        }

        match self.first_results.iter().find(|(first_seat, _)| *first_seat == seat) {
            Some((_, first)) => self.varies |= first != results,
            None => self.first_results.push((seat, results.to_vec())),
        }
    }

    /// The mean of the compared metric on each board.
    pub(crate) fn means(&self) -> Vec<f64> {
        self.boards.iter().map(Observation::mean).collect()
    }

    /// As [`means`](Self::means), with `penalty` for each board where a game was cut or it crashed.
    pub(crate) fn means_or(&self, penalty: f64) -> Vec<f64> {
        let value = |board: &Observation| if board.is_unfinished { penalty } else { board.mean() };
        self.boards.iter().map(value).collect()
    }

    /// Whether there were several boards, and no metric ever differed between them.
    pub(crate) fn is_constant(&self) -> bool {
        self.boards.len() > 1 && !self.varies
    }

    pub(crate) fn has_unfinished_games(&self) -> bool {
        self.counts.cut + self.counts.crashed > 0
    }

    pub(crate) fn is_always_cut(&self) -> bool {
        self.counts.cut == self.counts.all
    }
}

impl Observation {
    fn mean(&self) -> f64 {
        self.total / f64::from(self.games)
    }
}
