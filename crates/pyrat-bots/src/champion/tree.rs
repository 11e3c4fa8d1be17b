//! Simultaneous-move tree search (decoupled PUCT). At each pickup the bot and its nearest rival
//! each choose a target from their own statistics, blind to the other's choice.

use game_core::BotRng;
use rand::{Rng, RngExt};

use super::atlas::Atlas;
use super::budget::Meter;
use super::pieces::Piece;
use super::race::Race;

/// A player chooses among this many nearest pieces, and the one it was already heading for.
const NEAREST: usize = 5;
const OPTIONS: usize = NEAREST + 1;
const EXPLORATION: f32 = 1.0;
/// How many times likelier a player is to keep its target than its distance would suggest.
const LOYALTY: f32 = 3.0;
/// The lead, in pieces, that is worth three quarters of a win.
const CLEAR_LEAD: f32 = 4.0;
/// The share of a lead that favours early pieces.
const HASTE: f32 = 0.3;
/// One choice in this many, in a rollout, is the second nearest piece.
const ROLLOUT_NOISE: u32 = 6;
const MOST_NODES: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
struct Arm {
    target: Option<Piece>,
    prior: f32,
    visits: f32,
    total: f32,
}

struct Node {
    race: Race,
    visits: f32,
    /// For the bot and for its rival.
    arms: [[Arm; OPTIONS]; 2],
    /// By the two choices; 0 where there is none yet.
    children: [[u32; OPTIONS]; OPTIONS],
}

impl Node {
    fn new(atlas: &Atlas, mut race: Race) -> Self {
        let mut arms = [[Arm::default(); OPTIONS]; 2];
        for (runner, arms) in arms.iter_mut().enumerate().take(race.count) {
            let (spot, present) = (race.locate(atlas, runner), race.target(runner));
            let nearest = atlas.by_distance(spot, race.left).take(NEAREST);
            let targets =
                present.into_iter().chain(nearest.filter(|&piece| Some(piece) != present));
            for (arm, piece) in arms.iter_mut().zip(targets) {
                let loyalty = if Some(piece) == present { LOYALTY } else { 1.0 };
                arm.target = Some(piece);
                arm.prior = loyalty / (atlas.distance(spot, piece) as f32 + 2.0);
            }
            let total = arms.iter().map(|arm| arm.prior).sum::<f32>().max(f32::MIN_POSITIVE);
            arms.iter_mut().for_each(|arm| arm.prior /= total);
        }
        Self { race, visits: 0.0, arms, children: Default::default() }
    }

    fn select(&self, runner: usize) -> usize {
        let urge = EXPLORATION * (self.visits + 1.0).sqrt();
        let (mut best, mut highest) = (0, f32::MIN);
        for (index, arm) in self.arms[runner].iter().enumerate() {
            let score = (arm.total + 0.5 + urge * arm.prior) / (arm.visits + 1.0);
            if arm.target.is_some() && score > highest {
                (best, highest) = (index, score);
            }
        }
        best
    }
}

/// The bot's most visited target, and its mean value from 0 to 1.
pub(super) fn search(
    atlas: &Atlas,
    race: Race,
    meter: &mut Meter,
    rng: &mut BotRng,
) -> Option<(Piece, f32)> {
    let room = (meter.games() as usize).min(MOST_NODES);
    let (mut nodes, mut path) = (Vec::with_capacity(room + 1), Vec::new());
    nodes.push(Node::new(atlas, race));
    while !meter.is_spent() {
        let mut index = 0;
        let leaf = loop {
            let (node, fresh) = (&nodes[index], nodes.len());
            let choices = [node.select(0), node.select(1)];
            path.push((index, choices));
            let child = node.children[choices[0]][choices[1]];
            if child != 0 {
                index = child as usize;
                continue;
            }
            let mut race = node.race;
            for (runner, &choice) in choices.iter().enumerate().take(race.count) {
                race.aim(atlas, runner, node.arms[runner][choice].target);
            }
            if step(atlas, &mut race, rng) && fresh <= room {
                nodes[index].children[choices[0]][choices[1]] = fresh as u32;
                nodes.push(Node::new(atlas, race));
            }
            break race;
        };
        let value = roll_out(atlas, leaf, rng);
        let values = [value, if race.is_friend(1) { value } else { 1.0 - value }];
        for (index, choices) in path.drain(..) {
            let node = &mut nodes[index];
            node.visits += 1.0;
            for (runner, arms) in node.arms.iter_mut().enumerate() {
                arms[choices[runner]].visits += 1.0;
                arms[choices[runner]].total += values[runner];
            }
        }
        meter.spend(1);
    }
    let arms = nodes[0].arms[0].iter();
    let best = arms.reduce(|best, arm| if arm.visits > best.visits { arm } else { best })?;
    Some((best.target?, (best.total + 0.5) / (best.visits + 1.0)))
}

fn roll_out(atlas: &Atlas, mut race: Race, rng: &mut BotRng) -> f32 {
    while step(atlas, &mut race, rng) {}
    let lead = race.lead(HASTE);
    0.5 + 0.5 * lead / (lead.abs() + CLEAR_LEAD)
}

/// Gives a near piece to each runner that has no target, and goes to the next pickup.
#[inline]
fn step(atlas: &Atlas, race: &mut Race, rng: &mut impl Rng) -> bool {
    for runner in 0..race.count {
        if race.target(runner).is_none() {
            let spot = race.locate(atlas, runner);
            let mut target = atlas.nearest(spot, race.left);
            if let Some(nearest) = target
                && rng.random::<u32>() < u32::MAX / ROLLOUT_NOISE
            {
                target = atlas.nearest(spot, race.left.without(nearest)).or(target);
            }
            race.aim(atlas, runner, target);
        }
    }
    race.advance(atlas)
}
