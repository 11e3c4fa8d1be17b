//! One guess at how the others will play, and the game that a plan leads to under it.

use game_core::BotRng;
use rand::RngExt;

use super::atlas::Atlas;
use super::belief::Belief;
use super::pieces::{MAX_PIECES, PerPiece, Piece, Pieces};
use super::race::{MAX_RUNNERS, Race};
use super::style::{Outlook, Rule, Style, count_crowd, look_ahead, noise, weigh};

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
            let mut scenario = Scenario { start: self.race, styles: Default::default(), luck };
            for (index, belief) in self.beliefs.iter().enumerate() {
                quantiles[index] = (quantiles[index] + GOLDEN_RATIO).fract();
                let (style, target) = belief.sample(quantiles[index], rng);
                scenario.styles[index] = Some(style);
                scenario.start.aim(self.atlas, index + 1, target);
            }
            scenario
        };
        (0..count).map(draw).collect()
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
        let mut crowd = Crowd { around: self.crowd, counted: race.left };
        let skip = 1.0_f32;
        loop {
            for (runner, style) in (1..).zip(scenario.styles.iter().map_while(Option::as_ref)) {
                if race.target(runner).is_none() || (style.fickle && race.now > 0) {
                    let target = self.choose(&mut race, runner, style, scenario.luck, &mut crowd);
                    race.aim(atlas, runner, target);
                }
            }
            if race.target(0).is_none() {
                let spot = race.locate(atlas, 0);
                let among = race.left.and(atlas.at(spot).reachable);
                let (me, rival) = (&race.runners[0], &race.runners[1]);
                // By then the bot will have seen where its rival is going.
                let lost = race.now > 0
                    && skip > 0.0
                    && rival.target.is_some()
                    && rival.due < me.time + atlas.distance(spot, rival.stop);
                let hopeful = if lost { among.without(rival.stop) } else { among };
                let target = plan.find(|&piece| hopeful.contains(piece)).or_else(|| {
                    let among = if hopeful.is_empty() { among } else { hopeful };
                    atlas.nearest(spot, among).inspect(|&piece| improvised(piece))
                });
                race.aim(atlas, 0, target);
            }
            if !race.advance(atlas) {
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

/// The crowd around each piece, brought up to date only for the styles that mind it.
struct Crowd {
    around: PerPiece<f32>,
    counted: Pieces,
}
