//! One guess at how the others will play, and the game that a plan leads to under it.

use game_core::BotRng;
use rand::RngExt;

use super::atlas::Atlas;
use super::belief::Belief;
use super::pieces::{MAX_PIECES, PerPiece, Piece, Pieces};
use super::race::{MAX_RUNNERS, Race};
use super::style::{Outlook, Rule, SHARP, STEADY, Style, count_crowd, look_ahead, noise, weigh};
use super::territory::expected_gain;

/// The share of a lead that favours early pieces.
const HASTE: f32 = 0.6;
/// Within this lead either way, a piece counts for this much more.
const CLOSE_GAME: f32 = 3.0;
const CLOSE_GAME_WEIGHT: f32 = 2.0;
/// A game with no more pieces than this is always played out.
const ENDGAME: usize = 8;

/// A position, and what is believed about the other runners in it.
pub(super) struct Situation<'a> {
    pub(super) atlas: &'a Atlas,
    pub(super) race: Race,
    /// From runner 1 on.
    beliefs: Vec<&'a Belief>,
    crowd: PerPiece<f32>,
}

/// The others' styles, targets and luck. A plan always fares the same in the same scenario, so two
/// plans can be compared on few of them.
pub(super) struct Scenario {
    start: Race,
    /// From runner 1 on.
    styles: [Option<Style>; MAX_RUNNERS - 1],
    luck: usize,
    /// The time after which the rest of the game is guessed at.
    cutoff: i32,
}

impl<'a> Situation<'a> {
    pub(super) fn new(atlas: &'a Atlas, race: Race, beliefs: Vec<&'a Belief>) -> Self {
        let mut crowd = [0.0; MAX_PIECES];
        count_crowd(&mut crowd, atlas, race.left, 1.0);
        Self { atlas, race, beliefs, crowd }
    }

    /// Draws scenarios, so that any run of them is a fair sample of the styles.
    pub(super) fn scenarios(&self, count: usize, rng: &mut BotRng) -> Vec<Scenario> {
        const GOLDEN_RATIO: f32 = 0.618_034;
        let mut quantiles: [f32; MAX_RUNNERS] = rng.random();
        let draw = |_| {
            let luck = rng.random::<u16>().into();
            let mut scenario =
                Scenario { start: self.race, styles: Default::default(), luck, cutoff: i32::MAX };
            for (index, belief) in self.beliefs.iter().enumerate() {
                quantiles[index] = (quantiles[index] + GOLDEN_RATIO).fract();
                let (style, target) = belief.sample(quantiles[index], rng);
                scenario.styles[index] = Some(style);
                scenario.start.aim(self.atlas, index + 1, target);
            }
            if let [Some(style), None, ..] = &mut scenario.styles
                && !self.race.is_friend(1)
            {
                let spacings = foresight(style) * rng.random_range(0.8..1.2);
                scenario.cutoff = (spacings * self.atlas.spacing) as i32;
                // A player that is hard to predict is more often clever than careless.
                style.focus = style.focus.max(STEADY);
            }
            scenario
        };
        (0..count).map(draw).collect()
    }

    /// What a plan is worth in a scenario. Pieces count most where they decide who wins.
    pub(super) fn worth(&self, scenario: &Scenario, plan: &[Piece]) -> f32 {
        let end = self.play(scenario, plan, |_| ());
        end.lead(HASTE) + CLOSE_GAME_WEIGHT * end.lead(0.0).clamp(-CLOSE_GAME, CLOSE_GAME)
    }

    /// Plays to the end or the cutoff. The bot takes the pieces of `plan` that remain, and after them always the
    /// nearest, of which it tells `improvised`.
    #[inline]
    pub(super) fn play(
        &self,
        scenario: &Scenario,
        plan: &[Piece],
        mut improvised: impl FnMut(Piece),
    ) -> Race {
        let (atlas, mut race, mut plan) = (self.atlas, scenario.start, plan.iter().copied());
        let mut crowd = Crowd { around: self.crowd, counted: race.left };
        loop {
            for (runner, style) in (1..).zip(scenario.styles.iter().map_while(Option::as_ref)) {
                if race.target(runner).is_none() || (style.fickle && race.now > 0) {
                    let target = self.choose(&mut race, runner, style, scenario.luck, &mut crowd);
                    race.aim(atlas, runner, target);
                }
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
            if race.now >= scenario.cutoff && race.left.len() > ENDGAME {
                race.locate(atlas, 0);
                race.locate(atlas, 1);
                race.credit(expected_gain(atlas, &race));
                return race;
            }
        }
    }

    #[inline(always)]
    fn choose(
        &self,
        race: &mut Race,
        runner: usize,
        style: &Style,
        luck: usize,
        crowd: &mut Crowd,
    ) -> Option<Piece> {
        let (atlas, spot) = (self.atlas, race.locate(self.atlas, runner));
        let among = race.left.and(atlas.at(spot).reachable);
        match &style.rule {
            Rule::Weigh(weights) => {
                let rival = if weights.minds_rival() { race.locate(atlas, 0) } else { spot };
                if weights.minds_crowd() {
                    count_crowd(&mut crowd.around, atlas, crowd.counted.minus(race.left), -1.0);
                    crowd.counted = race.left;
                }
                let outlook =
                    Outlook { own: atlas.at(spot), rival: atlas.at(rival), crowd: &crowd.around };
                // Luck goes with the place, so that a change of plan elsewhere leaves it alone.
                weigh(weights, &outlook, noise(style.focus, luck + 67 * usize::from(spot)), among)
            }
            Rule::LookAhead(depth) => look_ahead(atlas, spot, among, *depth),
            Rule::Tour(tour) => {
                let mut tour = self.beliefs[runner - 1].tours[*tour].iter().copied();
                tour.find(|&piece| among.contains(piece)).or_else(|| atlas.nearest(spot, among))
            }
        }
    }
}

/// How far ahead it pays to simulate a rival, in [spacings](Atlas::spacing). Beyond that its luck
/// drowns the difference between two plans.
fn foresight(style: &Style) -> f32 {
    match style.focus {
        SHARP => 25.0,
        STEADY.. => 12.0,
        _ => 7.0,
    }
}

/// The crowd around each piece, brought up to date only for the styles that mind it.
struct Crowd {
    around: PerPiece<f32>,
    counted: Pieces,
}
