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
    /// How many Elo points this side stands above its opponent.
    ///
    /// A lead of 400 means odds of ten to one, with a draw worth half a win. One imaginary draw is
    /// added, so that winning every game gives a finite lead that grows with the evidence.
    pub fn elo_lead(&self) -> f64 {
        let shared = (self.draws + 1) as f64 / 2.0;
        400.0 * ((self.wins as f64 + shared) / (self.losses as f64 + shared)).log10()
    }
}
