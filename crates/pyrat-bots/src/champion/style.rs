//! The ways in which another player might choose its cheese.

use std::fmt;
use std::sync::LazyLock;

use game_core::BotRng;
use multiversion::multiversion;
use rand::{RngExt, SeedableRng};

use super::atlas::{Atlas, Signpost, Spot};
use super::pieces::{MAX_PIECES, PerPiece, Piece, Pieces, slot};

/// The greatest [`Style::focus`]: chance does little more than break ties.
const SHARP: u8 = 7;
/// The focus of a player that strays only to pieces that are nearly as good.
const STEADY: u8 = 4;
/// The number of tours that a player is suspected of following.
pub(super) const TOURS: usize = 2;
/// The number of different draws of noise.
const DRAWS: usize = 1024;

/// One model of a player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub(super) rule: Rule,
    /// It takes a piece with a chance in proportion to `cost ^ -(2 ^ focus)`.
    pub(super) focus: u8,
    /// Whether it chooses again whenever anybody eats, and not only when its target is gone.
    pub(super) fickle: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Rule {
    /// The piece with the least cost.
    Weigh(Weights),
    /// The piece that begins the shortest walk through this many.
    LookAhead(u8),
    /// The next piece of one of the suspected tours.
    Tour(usize),
    /// What the network would do in its place.
    Expert,
}

/// What makes a piece's cost differ from its distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Weights {
    /// How much the cheese around a piece makes it cheaper.
    crowd: f32,
    /// The factor on a piece that the rival is closer to.
    caution: f32,
    /// How much of the rival's distance is added, which draws the player to the rival's cheese.
    pursuit: f32,
}

/// What a player knows when it chooses.
pub(super) struct Outlook<'a> {
    pub(super) own: &'a Signpost,
    pub(super) rival: &'a Signpost,
    /// For each piece, the [closeness](Atlas::closeness) of all the others that remain.
    pub(super) crowd: &'a PerPiece<f32>,
}

impl Weights {
    pub(super) const NEAREST: Self = Self { crowd: 0.0, caution: 1.0, pursuit: 0.0 };

    pub(super) fn minds_rival(&self) -> bool {
        self.caution != 1.0 || self.pursuit != 0.0
    }

    pub(super) fn minds_crowd(&self) -> bool {
        self.crowd != 0.0
    }

    #[inline(always)]
    pub(super) fn cost(&self, outlook: &Outlook, piece: usize) -> f32 {
        let (own, rival) = (outlook.own.distance[piece], outlook.rival.distance[piece]);
        let caution = if rival < own { self.caution } else { 1.0 };
        let walk = own as f32 + self.pursuit * rival as f32 + 0.01;
        walk * caution / (1.0 + self.crowd * outlook.crowd[piece])
    }
}

impl Style {
    /// Whether a player in this style strays so seldom that it can be led into traps.
    pub(super) fn is_predictable(&self) -> bool {
        self.focus >= STEADY
    }

    /// The course's kinds of player, which the network trains against.
    pub(super) fn of_the_course() -> [Self; 6] {
        let crowded = |crowd| Rule::Weigh(Weights { crowd, ..Weights::NEAREST });
        let rules = [0.0, 0.0, 0.0, 0.3, 1.0].map(crowded);
        std::array::from_fn(|index| {
            let rule = rules.get(index).copied().unwrap_or(Rule::LookAhead(3));
            Self { rule, focus: SHARP, fickle: true }
        })
    }

    /// Every model, with the logarithm of its weight before any move is seen.
    pub(super) fn all() -> Vec<(Self, f32)> {
        let exact = |rule| Self { rule, focus: SHARP, fickle: true };
        let mut styles = Vec::new();
        for crowd in [0.0, 0.3, 1.0, 4.0] {
            for (caution, pursuit) in [(1.0, 0.0), (1.6, 0.0), (8.0, 0.0), (1.0, 0.5), (3.0, 0.5)] {
                let weights = Weights { crowd, caution, pursuit };
                for (focus, fickle) in [(SHARP, true), (STEADY, true), (3, false), (2, false)] {
                    // Courses teach the nearest cheese and the densest, so many players follow them.
                    let prior = match (weights.minds_rival(), crowd, focus) {
                        (false, 0.0, SHARP) => 3.7,
                        (false, 1.0, SHARP) => 2.8,
                        (false, 0.0, _) => 2.0,
                        _ => 0.0,
                    };
                    styles.push((Self { rule: Rule::Weigh(weights), focus, fickle }, prior));
                }
            }
        }
        styles.extend((2..=4).map(|depth| (exact(Rule::LookAhead(depth)), 0.5)));
        styles.extend((0..TOURS).map(|tour| (exact(Rule::Tour(tour)), 0.5)));
        styles.push((Self { rule: Rule::Expert, focus: 1, fickle: false }, 3.7));
        styles
    }
}

impl fmt::Display for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weights = match self.rule {
            Rule::LookAhead(depth) => return write!(formatter, "looks {depth} pieces ahead"),
            Rule::Tour(_) => return write!(formatter, "follows a tour"),
            Rule::Expert => return write!(formatter, "plays well"),
            Rule::Weigh(weights) => weights,
        };
        let habits = [
            (!weights.minds_crowd(), "goes to the nearest cheese"),
            (weights.minds_crowd(), "goes to clusters"),
            (weights.caution > 1.0, ", avoids lost races"),
            (weights.pursuit > 0.0, ", contests cheese"),
            (self.focus < SHARP, ", roughly"),
        ];
        habits.iter().filter(|habit| habit.0).try_for_each(|habit| formatter.write_str(habit.1))
    }
}

/// A factor for each piece's cost. Taking the least product of a cost and a root of an exponential
/// variable gives the chances that [`Style::focus`] describes.
#[inline]
pub(super) fn noise(focus: u8, draw: usize) -> &'static PerPiece<f32> {
    static TABLES: LazyLock<Vec<Vec<f32>>> = LazyLock::new(|| {
        let mut rng = BotRng::seed_from_u64(0);
        let mut factor = |focus| {
            let exponential = -rng.random_range(1e-6..1.0_f64).ln();
            (0..focus).fold(exponential, |factor, _| factor.sqrt()) as f32
        };
        let table = |focus| (0..DRAWS + MAX_PIECES).map(|_| factor(focus)).collect();
        (0..=SHARP).map(table).collect()
    });
    TABLES[usize::from(focus)][draw % DRAWS..].first_chunk().unwrap_or(&[1.0; MAX_PIECES])
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn weigh(
    weights: &Weights,
    outlook: &Outlook,
    noise: &PerPiece<f32>,
    among: Pieces,
) -> Option<Piece> {
    among.cheapest(|piece| weights.cost(outlook, piece) * noise[piece])
}

/// Adds to `crowd` the closeness of these pieces, times `sign`.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn count_crowd(crowd: &mut PerPiece<f32>, atlas: &Atlas, pieces: Pieces, sign: f32) {
    for piece in pieces.iter() {
        for (sum, closeness) in crowd.iter_mut().zip(&atlas.closeness[slot(piece)]) {
            *sum += sign * closeness;
        }
    }
}

/// The piece that begins the shortest walk through `depth` of `among`, the first placed on a tie.
pub(super) fn look_ahead(atlas: &Atlas, from: Spot, among: Pieces, depth: u8) -> Option<Piece> {
    let more = usize::from(depth).min(among.len()).saturating_sub(1) as i32;
    let (mut best, mut shortest) = (None, i32::MAX - 1);
    for piece in atlas.by_distance(from, among) {
        let length = atlas.distance(from, piece);
        if length + more > shortest {
            break;
        }
        let limit = shortest + i32::from(best.is_some_and(|best| piece < best));
        let walk = shortest_walk(atlas, piece, among.without(piece), more, length, limit);
        if walk < limit || best.is_none() {
            (best, shortest) = (Some(piece), walk);
        }
    }
    best
}

/// The least total of `length` and a walk on through `more` pieces, if that is below `limit`.
fn shortest_walk(
    atlas: &Atlas,
    last: Piece,
    among: Pieces,
    more: i32,
    length: i32,
    mut limit: i32,
) -> i32 {
    if more == 0 {
        return length;
    }
    let distances = &atlas.at(atlas.home(last)).distance;
    for &next in &atlas.neighbours[slot(last)] {
        let length = length + distances[slot(next)];
        if length + more > limit {
            break;
        }
        if among.contains(next) {
            let rest = among.without(next);
            limit = limit.min(shortest_walk(atlas, next, rest, more - 1, length, limit));
        }
    }
    limit
}
