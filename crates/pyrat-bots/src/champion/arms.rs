//! One runner's choice of target in one position of the [guided search](super::guided).

use std::hint::select_unpredictable;

use super::atlas::Atlas;
use super::network::{Head, Network, Pass, exp};
use super::pieces::Piece;
use super::race::Race;

/// The most targets that a runner chooses among.
const OPTIONS: usize = 8;

/// The targets, the most wished for first, and how each has fared.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arms {
    count: usize,
    targets: [Piece; OPTIONS],
    priors: [f32; OPTIONS],
    visits: [f32; OPTIONS],
    /// The least number there is for an unused arm, which is therefore never taken.
    totals: [f32; OPTIONS],
}

impl Arms {
    /// The targets that the network likes best, in the position that `pass` has run.
    pub(super) fn new(
        network: &Network,
        pass: &Pass,
        atlas: &Atlas,
        race: &Race,
        runner: usize,
    ) -> Self {
        let (mut arms, options) = (Self::default(), race.options(atlas, runner));
        let mut wishes = [f32::MIN; OPTIONS];
        for (row, &piece) in pass.pieces[..pass.count].iter().enumerate() {
            if !options.contains(piece) {
                continue;
            }
            let wish = pass.answer(network, Head::WISHES[runner], row);
            if let Some(place) = wishes.iter().position(|&other| wish > other) {
                wishes.copy_within(place..OPTIONS - 1, place + 1);
                arms.targets.copy_within(place..OPTIONS - 1, place + 1);
                (wishes[place], arms.targets[place]) = (wish, piece);
                arms.count = OPTIONS.min(arms.count + 1);
            }
        }
        for (prior, wish) in arms.priors.iter_mut().zip(wishes) {
            *prior = exp(wish - wishes[0]);
        }
        arms.totals[arms.count..].fill(f32::MIN);
        arms.doubt(0.0);
        arms
    }

    /// Adds to the chance of each target, so that the search can prove the network wrong.
    pub(super) fn doubt(&mut self, chance: f32) {
        let priors = &mut self.priors[..self.count];
        let total: f32 = priors.iter().map(|prior| prior + chance).sum();
        priors.iter_mut().for_each(|prior| *prior = (*prior + chance) / total);
    }

    /// PUCT (Rosin, 2011). Each arm starts from one imagined visit that was worth `start`.
    #[inline(always)]
    pub(super) fn select(&self, start: f32, exploration: f32) -> usize {
        let urge = exploration * (1.0 + self.visits.iter().sum::<f32>()).sqrt();
        let (mut best, mut highest) = (0, f32::MIN);
        for arm in 0..OPTIONS {
            let score =
                (self.totals[arm] + start + urge * self.priors[arm]) / (self.visits[arm] + 1.0);
            // Two arms are often level, so a branch would often be guessed wrong.
            (best, highest) = select_unpredictable(score > highest, (arm, score), (best, highest));
        }
        best
    }

    /// An arm's target, unless the runner can reach no cheese.
    #[inline(always)]
    pub(super) fn target(&self, arm: usize) -> Option<Piece> {
        (arm < self.count).then(|| self.targets[arm])
    }

    #[inline(always)]
    pub(super) fn reward(&mut self, arm: usize, value: f32) {
        self.visits[arm] += 1.0;
        self.totals[arm] += value;
    }

    /// Each target, and the network's chance of it.
    pub(super) fn advice(&self) -> impl Iterator<Item = (Piece, f32)> {
        self.targets.into_iter().zip(self.priors).take(self.count)
    }

    /// Each target, and how often the search took it.
    pub(super) fn tally(&self) -> impl Iterator<Item = (Piece, f32)> {
        self.targets.into_iter().zip(self.visits).take(self.count)
    }
}
