//! Learning how another player chooses, from the moves it makes.
//!
//! Each style is a hidden Markov model whose hidden state is the player's target. A move supports
//! the targets that it is a shortest way to, and so the styles that gave them a high chance.

use game_core::BotRng;
use pyrat_rules::Player;
use rand::RngExt;

use super::arms::Arms;
use super::atlas::{Atlas, Spot};
use super::budget::Meter;
use super::network::{Network, Pass};
use super::pieces::{MAX_PIECES, PerPiece, Piece, Pieces, slot, sum};
use super::race::Race;
use super::style::{Outlook, Rule, Style, TOURS, Weights, count_crowd, look_ahead};
use super::tour::suspected_tours;

/// The share of the evidence that is kept from one move to the next.
const MEMORY: f32 = 0.99;
/// The chance, each move, of a target that the style does not explain.
const WHIM: f32 = 0.01;
/// The chance of a move that leads away from the target.
const SLIP: f32 = 0.002;

#[derive(Clone, Debug)]
struct Hypothesis {
    style: Style,
    /// The logarithm of its weight.
    evidence: f32,
    /// The chance of each target, if this is the player's style.
    targets: PerPiece<f32>,
}

/// Where a player was last seen.
#[derive(Clone, Copy, Debug)]
struct Sighting {
    spot: Spot,
    /// The turn on which it is there.
    turn: i64,
    score: f64,
    left: Pieces,
}

/// What the bot believes about one other player.
#[derive(Clone, Debug)]
pub(super) struct Belief {
    hypotheses: Vec<Hypothesis>,
    /// The running total of the hypotheses' weights.
    totals: Vec<f32>,
    pub(super) tours: [Vec<Piece>; TOURS],
    last: Option<Sighting>,
    pass: Box<Pass>,
}

/// What there is to see of a player on one turn.
pub(super) struct Glimpse<'a> {
    pub(super) player: &'a Player,
    pub(super) spot: Spot,
    /// Where its rival is.
    pub(super) rival: Spot,
    pub(super) turn: u32,
    pub(super) left: Pieces,
}

impl Default for Belief {
    fn default() -> Self {
        let hypothesis =
            |(style, evidence)| Hypothesis { style, evidence, targets: [0.0; MAX_PIECES] };
        let hypotheses = Style::all().into_iter().map(hypothesis).collect();
        Self {
            hypotheses,
            totals: Vec::new(),
            tours: Default::default(),
            last: None,
            pass: Box::default(),
        }
    }
}

impl Belief {
    /// Forgets whatever refers to the old atlas, and keeps the evidence.
    pub(super) fn change_atlas(&mut self) {
        (self.last, self.tours) = Default::default();
        self.hypotheses.iter_mut().for_each(|hypothesis| hypothesis.targets.fill(0.0));
    }

    /// Learns from what the player has done since it was last seen. That may be several moves,
    /// since the bot is not asked while it is in mud.
    pub(super) fn observe(&mut self, atlas: &Atlas, glimpse: &Glimpse, meter: &Meter) {
        let &Glimpse { player, spot, rival, turn, left } = glimpse;
        let now = i64::from(turn) + i64::from(player.wait);
        let before = self.last.replace(Sighting { spot, turn: now, score: player.score, left });
        if let Some(mut last) = before {
            for _ in 0..(player.score - last.score).ceil() as usize {
                let Some(eaten) = atlas.nearest(last.spot, last.left.minus(left)) else { break };
                let (home, turns) = (atlas.home(eaten), atlas.distance(last.spot, eaten).into());
                self.weigh_walk(atlas, last.spot, home, turns);
                (last.spot, last.turn) = (home, last.turn + turns);
                last.left = last.left.without(eaten);
                if last.turn < now && !meter.is_late() {
                    self.reconsider(atlas, home, rival, last.left, true);
                }
            }
            self.weigh_walk(atlas, last.spot, spot, now - last.turn);
        } else if turn == 0 && !atlas.partial {
            self.tours = suspected_tours(atlas, spot, left, meter);
        }
        self.reconsider(atlas, spot, rival, left, before.is_none_or(|last| last.left != left));

        let best = self.hypotheses.iter().map(|each| each.evidence).fold(f32::MIN, f32::max);
        let mut total = 0.0;
        self.totals.clear();
        self.totals.extend(self.hypotheses.iter().map(|each| {
            total += (each.evidence - best).exp();
            total
        }));
    }

    /// Bayes's rule, for a walk between two spots.
    fn weigh_walk(&mut self, atlas: &Atlas, from: Spot, to: Spot, turns: i64) {
        if turns <= 0 {
            return;
        }
        let (from, to) = (&atlas.at(from).distance, &atlas.at(to).distance);
        let fit =
            |piece: usize| if i64::from(from[piece] - to[piece]) == turns { 1.0 } else { SLIP };
        let fits: PerPiece<f32> = std::array::from_fn(fit);
        for Hypothesis { evidence, targets, .. } in &mut self.hypotheses {
            targets.iter_mut().zip(&fits).for_each(|(chance, fit)| *chance *= fit);
            *evidence = MEMORY * *evidence + normalise(targets).max(SLIP).ln();
        }
    }

    /// Lets each style keep its target or choose a new one.
    fn reconsider(&mut self, atlas: &Atlas, spot: Spot, rival: Spot, left: Pieces, eaten: bool) {
        let among = left.and(atlas.at(spot).reachable);
        let mut crowd = [0.0; MAX_PIECES];
        count_crowd(&mut crowd, atlas, left, 1.0);
        let outlook = Outlook { own: atlas.at(spot), rival: atlas.at(rival), crowd: &crowd };
        let open: PerPiece<f32> =
            std::array::from_fn(|piece| among.contains(piece as Piece).into());
        let whims = chances(&Weights::NEAREST, 1, &outlook, among, &open);
        for Hypothesis { style, targets, .. } in &mut self.hypotheses {
            let certain = |piece: Option<Piece>| match piece {
                Some(piece) => std::array::from_fn(|other| (other == slot(piece)).into()),
                None => whims,
            };
            let fresh = match style.rule {
                Rule::Weigh(weights) => chances(&weights, style.focus, &outlook, among, &open),
                Rule::Expert => advice(&mut self.pass, atlas, &Race::duel(spot, rival, left)),
                Rule::LookAhead(depth) => certain(look_ahead(atlas, spot, among, depth)),
                Rule::Tour(tour) => {
                    certain(self.tours[tour].iter().copied().find(|&piece| among.contains(piece)))
                }
            };
            let loyalty = match (style.fickle, eaten) {
                (true, true) => 0.1,
                (true, false) => 0.8,
                (false, _) => 0.97,
            };
            targets.iter_mut().zip(&open).for_each(|(chance, open)| *chance *= open * loyalty);
            let free = 1.0 - sum(targets);
            for ((chance, fresh), whim) in targets.iter_mut().zip(&fresh).zip(&whims) {
                *chance = (1.0 - WHIM) * (*chance + free * fresh) + WHIM * whim;
            }
        }
    }

    /// A style and a present target. Evenly spread values of `quantile`, from 0 to 1, give the
    /// styles in proportion to their weights.
    pub(super) fn sample(&self, quantile: f32, rng: &mut BotRng) -> (Style, Option<Piece>) {
        let point = quantile * self.totals.last().unwrap_or(&0.0);
        let index = self.totals.partition_point(|&total| total < point);
        let Hypothesis { style, targets, .. } = &self.hypotheses[index];
        let mut rest: f32 = rng.random();
        let target = targets.iter().position(|chance| {
            rest -= chance;
            rest < 0.0
        });
        (*style, target.map(|piece| piece as Piece))
    }

    /// The chance that the player's style [is predictable](Style::is_predictable).
    pub(super) fn predictability(&self) -> f32 {
        let (mut predictable, mut before) = (0.0, 0.0);
        for (each, &total) in self.hypotheses.iter().zip(&self.totals) {
            predictable += if each.style.is_predictable() { total - before } else { 0.0 };
            before = total;
        }
        predictable / before.max(f32::MIN_POSITIVE)
    }

    /// The likeliest style, and its chance.
    pub(super) fn favourite(&self) -> Option<(Style, f32)> {
        let best = self.hypotheses.iter().max_by(|a, b| a.evidence.total_cmp(&b.evidence))?;
        Some((best.style, 1.0 / self.totals.last()?))
    }
}

/// The chance of each piece being chosen by the network, in a duel with a rival as good as itself.
fn advice(pass: &mut Pass, atlas: &Atlas, race: &Race) -> PerPiece<f32> {
    let (network, mut chances) = (Network::trained(), [0.0; MAX_PIECES]);
    pass.read(atlas, race, 0.0);
    pass.run(network, &atlas.links);
    for (piece, chance) in Arms::new(network, pass, atlas, race, 0).advice() {
        chances[slot(piece)] = chance;
    }
    chances
}

/// The chance of each piece being chosen. `open` is 1 for those of `among`, and 0 for the others.
fn chances(
    weights: &Weights,
    focus: u8,
    outlook: &Outlook,
    among: Pieces,
    open: &PerPiece<f32>,
) -> PerPiece<f32> {
    let costs: PerPiece<f32> = std::array::from_fn(|piece| weights.cost(outlook, piece));
    let least = among.cheapest(|piece| costs[piece]).map_or(0.0, |piece| costs[slot(piece)]);
    let mut chances = costs.map(|cost| (least / cost).min(1.0));
    for _ in 0..focus {
        // The floor keeps clear of subnormal numbers, which are slow.
        chances.iter_mut().for_each(|chance| *chance = (*chance * *chance).max(1e-9));
    }
    chances.iter_mut().zip(open).for_each(|(chance, open)| *chance *= open);
    normalise(&mut chances);
    chances
}

/// Scales the chances to add up to 1, and gives what they added up to.
fn normalise(chances: &mut PerPiece<f32>) -> f32 {
    let total = sum(chances);
    let scale = 1.0 / total.max(1e-20);
    chances.iter_mut().for_each(|chance| *chance *= scale);
    total
}
