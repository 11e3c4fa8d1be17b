//! Choosing a target in a duel. Each descent of the guided search meets a rival drawn from the
//! belief, so the bot sets traps for a predictable rival and plays soundly against any other.

use game_core::BotRng;

use super::arms::Arms;
use super::atlas::Signpost;
use super::budget::Meter;
use super::guided::{Guide, Positions};
use super::network::Network;
use super::pieces::{Piece, slot};
use super::scenario::Situation;
use super::style::Rule;

/// Real rivals search less well than the bot, so theirs keeps closer to the network's advice.
const EXPLORATION: [f32; 2] = [5.0, 12.0];
const STAKES: f32 = 10.0;
const DOUBT: f32 = 0.01;
/// The share of the descents in which the rival plays well whatever the belief says. It falls to
/// nothing once a good rival would win by `LOST_LEAD` pieces.
const MOST_CAUTION: f32 = 0.6;
const LOST_LEAD: f32 = 2.0;
/// The factor on the visits of the direction that the bot is already taking.
const LOYALTY: f32 = 1.2;
/// What one descent costs of the budget, in simulated games.
const GAMES_A_DESCENT: usize = 2;
/// The descents between two looks at the meter.
const STRIDE: usize = 8;
/// Positions are kept for this many moves' worth of search, or up to about 70 MB.
const MOVES_KEPT: usize = 8;
const MOST_POSITIONS: usize = 220_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Duelist {
    positions: Positions,
    /// The pieces that it expects to take.
    pub(super) plan: Vec<Piece>,
    /// The lead that it expects.
    pub(super) lead: f32,
}

impl Duelist {
    /// Forgets what it found, and keeps the memory.
    pub(super) fn forget(&mut self) {
        self.positions.clear();
        self.plan.clear();
    }

    /// Drops a plan whose first piece is gone.
    pub(super) fn tidy(&mut self, situation: &Situation) {
        if self.plan.first().is_some_and(|&piece| !situation.race.left.contains(piece)) {
            self.plan.clear();
        }
    }

    /// Searches until the meter is spent, or the rest of it could hardly change the move.
    pub(super) fn improve(&mut self, situation: &Situation, meter: &mut Meter, rng: &mut BotRng) {
        let Situation { atlas, race, crowd, .. } = situation;
        // The less the bot needs its rival's mistakes, the less it counts on them.
        let sound_lead = self.positions.sound_lead(Network::trained(), atlas, race);
        let caution = MOST_CAUTION * (1.0 + sound_lead / LOST_LEAD).clamp(0.0, 1.0);
        // A trap that fails costs more than one that works gains, so doubt counts three times.
        let chance = situation.beliefs[0].predictability();
        let guide = Guide {
            network: Network::trained(),
            atlas,
            predictability: (1.0 - caution) * chance * chance * chance * Network::MOST_PREDICTABLE,
            exploration: EXPLORATION,
            stakes: STAKES,
        };
        let descents = |meter: &Meter| meter.games() as usize / GAMES_A_DESCENT;
        self.positions.reserve((descents(meter) * MOVES_KEPT).min(MOST_POSITIONS));
        if self.positions.free() <= descents(meter) {
            self.positions.clear();
        }
        self.positions.root(&guide, race).arms[0].doubt(DOUBT);

        let (here, present) = (atlas.at(race.runners[0].spot), self.plan.first().copied());
        let mut scenarios = situation.scenarios(rng);
        loop {
            let root = self.positions.root(&guide, race);
            let Some((target, margin)) = verdict(&root.arms[0], here, present) else { return };
            let is_settled = !meter.has_clock() && 2.0 * margin > descents(meter) as f32;
            if is_settled || meter.is_spent() {
                self.lead = root.lead();
                self.plan = self.positions.line(atlas, *race, target);
                return;
            }
            for scenario in scenarios.by_ref().take(STRIDE) {
                let mimic = scenario.mimics[0].as_ref();
                let mimic = mimic.filter(|mimic| !matches!(mimic.style.rule, Rule::Expert));
                let mimic = mimic.filter(|mimic| (mimic.luck % 100) as f32 >= 100.0 * caution);
                self.positions.descend(&guide, scenario.start, mimic, *crowd);
            }
            meter.spend(STRIDE * GAMES_A_DESCENT);
        }
    }
}

/// The most visited target in the most visited direction, and that direction's lead in visits.
fn verdict(arms: &Arms, here: &Signpost, present: Option<Piece>) -> Option<(Piece, f32)> {
    let way = |piece: Piece| here.next[slot(piece)];
    let support = |piece: Piece| {
        let same_way = arms.tally().filter(|&(other, _)| way(other) == way(piece));
        let loyalty = if present.map(way) == Some(way(piece)) { LOYALTY } else { 1.0 };
        loyalty * same_way.map(|(_, visits)| visits).sum::<f32>()
    };
    let ranked = arms.tally().map(|(piece, visits)| (piece, (support(piece), visits)));
    let (best, (most, _)) = ranked.reduce(|best, arm| if arm.1 > best.1 { arm } else { best })?;
    let others = arms.tally().filter(|&(other, _)| way(other) != way(best));
    Some((best, most - others.map(|(other, _)| support(other)).fold(0.0, f32::max)))
}
