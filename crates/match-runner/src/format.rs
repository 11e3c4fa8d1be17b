//! Who plays whom on each board.

/// The shape of a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    /// All entrants in one game, in the order given.
    Together,
    /// Each entrant in a game of its own.
    Apart,
    /// Two entrants, once from each seat.
    Duel,
}

impl Format {
    /// The games played on every board, each as the entrant in each seat.
    pub(crate) fn lineups(self, entrants: usize) -> Vec<Vec<usize>> {
        match self {
            Self::Together => vec![(0..entrants).collect()],
            Self::Apart => (0..entrants).map(|entrant| vec![entrant]).collect(),
            Self::Duel => vec![vec![0, 1], vec![1, 0]],
        }
    }

    /// How many times each entrant plays each board.
    pub(crate) fn games_per_board(self) -> usize {
        match self {
            Self::Together | Self::Apart => 1,
            Self::Duel => 2,
        }
    }
}
