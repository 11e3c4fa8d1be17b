//! One guess at how the others will play, and the game that a plan leads to under it.

use game_core::BotRng;
use rand::RngExt;

use super::atlas::Atlas;
use super::belief::Belief;
use super::mimic::{Crowd, Mimic};
use super::pieces::Piece;
use super::race::{MAX_RUNNERS, Race};

/// The share of a lead that favours early pieces.
const HASTE: f32 = 0.6;
/// Within this lead either way, a piece counts for this much more.
const CLOSE_GAME: f32 = 3.0;
const CLOSE_GAME_WEIGHT: f32 = 2.0;

/// A position, and what is believed about the other runners in it.
pub(super) struct Situation<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) race: Race,
    /// From runner 1 on.
    pub(super) beliefs: Vec<&'a Belief>,
    pub(super) crowd: Crowd,
}

/// The others' styles, targets and luck. A plan always fares the same in the same scenario, so two
/// plans can be compared on few of them.
pub(super) struct Scenario<'a> {
    pub(super) start: Race,
    /// From runner 1 on.
    pub(super) mimics: [Option<Mimic<'a>>; MAX_RUNNERS - 1],
}

impl<'a> Situation<'a> {
    pub(super) fn new(atlas: &'a Atlas, race: Race, beliefs: Vec<&'a Belief>) -> Self {
        Self { atlas, race, beliefs, crowd: Crowd::new(atlas, race.left) }
    }

    /// Draws scenarios without end, so that any run of them is a fair sample of the styles.
    pub(super) fn scenarios(&self, rng: &mut BotRng) -> impl Iterator<Item = Scenario<'a>> {
        const GOLDEN_RATIO: f32 = 0.618_034;
        let mut quantiles: [f32; MAX_RUNNERS] = rng.random();
        std::iter::repeat_with(move || {
            let luck = rng.random::<u16>().into();
            let mut scenario = Scenario { start: self.race, mimics: Default::default() };
            for (index, belief) in self.beliefs.iter().enumerate() {
                quantiles[index] = (quantiles[index] + GOLDEN_RATIO).fract();
                let (style, target) = belief.sample(quantiles[index], rng);
                scenario.mimics[index] = Some(Mimic { style, luck, tours: &belief.tours });
                scenario.start.aim(self.atlas, index + 1, target);
            }
            scenario
        })
    }

    /// What a plan is worth in a scenario. Pieces count most where they decide who wins.
    pub(super) fn worth(&self, scenario: &Scenario, plan: &[Piece]) -> f32 {
        let end = self.play(scenario, plan, |_| ());
        end.lead(HASTE) + CLOSE_GAME_WEIGHT * end.lead(0.0).clamp(-CLOSE_GAME, CLOSE_GAME)
    }

    /// Plays to the end. The bot takes the pieces of `plan` that remain, and after them always the
    /// nearest, of which it tells `improvised`.
    #[inline]
    pub(super) fn play(
        &self,
        scenario: &Scenario,
        plan: &[Piece],
        mut improvised: impl FnMut(Piece),
    ) -> Race {
        let (atlas, mut race, mut plan) = (self.atlas, scenario.start, plan.iter().copied());
        let mut crowd = self.crowd;
        loop {
            for (runner, mimic) in (1..).zip(scenario.mimics.iter().map_while(Option::as_ref)) {
                mimic.steer(atlas, &mut race, runner, &mut crowd);
            }
            if race.target(0).is_none() {
                let spot = race.locate(atlas, 0);
                let among = race.hopeful(atlas, 0, 1);
                let target = (plan.find(|&piece| among.contains(piece)))
                    .or_else(|| atlas.nearest(spot, among).inspect(|&piece| improvised(piece)));
                race.aim(atlas, 0, target);
            }
            if !race.advance(atlas) {
                return race;
            }
        }
    }
}
