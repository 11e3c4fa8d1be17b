use serde::Serialize;

/// One side's wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Results {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
}

impl Results {
    /// The share of the points, with a draw worth half a win; `None` without a game.
    pub fn score(&self) -> Option<f64> {
        let games = self.wins + self.draws + self.losses;
        (games > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / games as f64)
    }
}

/// Elo points for each unit of log-odds.
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The mean score of a bot that leads by this many Elo points.
pub(crate) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead / ELO_PER_LOGIT).exp())
}
