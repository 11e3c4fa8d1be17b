//! Playing another player's part in a simulation, in one of the styles.

use super::atlas::Atlas;
use super::pieces::{MAX_PIECES, PerPiece, Piece, Pieces};
use super::race::Race;
use super::style::{Outlook, Rule, Style, Weights, count_crowd, look_ahead, noise, weigh};

/// The crowd around each piece, brought up to date only for the styles that mind it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crowd {
    around: PerPiece<f32>,
    counted: Pieces,
}

impl Crowd {
    pub(super) fn new(atlas: &Atlas, left: Pieces) -> Self {
        let mut around = [0.0; MAX_PIECES];
        count_crowd(&mut around, atlas, left, 1.0);
        Self { around, counted: left }
    }
}

/// One guess at a player. It always answers the same position in the same way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mimic<'a> {
    pub(super) style: Style,
    pub(super) luck: usize,
    /// The tours that the player is suspected of following.
    pub(super) tours: &'a [Vec<Piece>],
}

impl Mimic<'_> {
    /// Gives a runner a new target, if it would look for one now.
    #[inline(always)]
    pub(super) fn steer(&self, atlas: &Atlas, race: &mut Race, runner: usize, crowd: &mut Crowd) {
        if race.target(runner).is_none() || (self.style.fickle && race.now > 0) {
            let target = self.choose(atlas, race, runner, crowd);
            race.aim(atlas, runner, target);
        }
    }

    #[inline(always)]
    fn choose(
        &self,
        atlas: &Atlas,
        race: &mut Race,
        runner: usize,
        crowd: &mut Crowd,
    ) -> Option<Piece> {
        let spot = race.locate(atlas, runner);
        let among = race.left.and(atlas.at(spot).reachable);
        let weights = match &self.style.rule {
            Rule::Weigh(weights) => weights,
            // In a duel the search plays this part. In a crowd, a careless stand-in will do.
            Rule::Expert => &Weights::NEAREST,
            Rule::LookAhead(depth) => return look_ahead(atlas, spot, among, *depth),
            Rule::Tour(tour) => {
                let next = self.tours[*tour].iter().copied().find(|&piece| among.contains(piece));
                return next.or_else(|| atlas.nearest(spot, among));
            }
        };
        let rival = if weights.minds_rival() { race.locate(atlas, 0) } else { spot };
        if weights.minds_crowd() {
            count_crowd(&mut crowd.around, atlas, crowd.counted.minus(race.left), -1.0);
            crowd.counted = race.left;
        }
        let outlook = Outlook { own: atlas.at(spot), rival: atlas.at(rival), crowd: &crowd.around };
        // Luck goes with the place, so that a change of plan elsewhere leaves it alone.
        weigh(weights, &outlook, noise(self.style.focus, self.luck + 67 * usize::from(spot)), among)
    }
}
