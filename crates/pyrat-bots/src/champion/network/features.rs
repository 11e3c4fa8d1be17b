//! What the network is told about each piece in a duel. Distances count in
//! [spacings](Atlas::spacing), so that one network serves mazes of any size.

use multiversion::multiversion;

use crate::champion::atlas::Atlas;
use crate::champion::pieces::{MAX_PIECES, PerPiece, Piece, Pieces, slot};
use crate::champion::race::Race;

/// The features that describe a piece from one runner's side.
const ONE_SIDED: usize = 7;
pub(in crate::champion) const FEATURES: usize = 2 * ONE_SIDED + 10;

/// How strongly one piece is tied to each other one, at short range and at long range.
pub(in crate::champion) type Links = [PerPiece<f32>; 2];

/// The links of every piece. They are the same both ways, even where the routes are not.
pub(in crate::champion) fn link_pieces(atlas: &Atlas) -> PerPiece<Links> {
    /// The strength of each kind of link, and its reach in spacings.
    const KINDS: [(f32, f32); 2] = [(0.7, 2.0), (0.2, 7.0)];
    let mut links = [[[0.0; MAX_PIECES]; 2]; MAX_PIECES];
    let all: Pieces = (0..atlas.homes.len() as Piece).collect();
    for a in all.iter() {
        for b in all.without(a).iter() {
            let turns = atlas.distance(atlas.home(a), b).max(atlas.distance(atlas.home(b), a));
            for (kind, (strength, reach)) in KINDS.into_iter().enumerate() {
                let nearness = nearness(turns as f32 / atlas.spacing / reach);
                // Rounding a faint link to nothing keeps clear of subnormal numbers, which are slow.
                let link = if nearness > 1e-3 { strength * nearness * nearness } else { 0.0 };
                links[slot(a)][kind][slot(b)] = link;
            }
        }
    }
    links
}

/// Each feature of each piece. Both runners must be located.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(in crate::champion) fn describe(
    atlas: &Atlas,
    race: &Race,
    predictability: f32,
    features: &mut [PerPiece<f32>; FEATURES],
) {
    let mut open = [0.0; MAX_PIECES];
    let mut crowd = [[0.0; MAX_PIECES]; 2];
    for piece in race.left.iter() {
        open[slot(piece)] = 1.0;
        for (crowd, links) in crowd.iter_mut().zip(&atlas.links[slot(piece)]) {
            fill(crowd, |other, sum| sum + links[other]);
        }
    }
    let (sides, shared) = features.split_at_mut(2 * ONE_SIDED);
    let [own_side, rival_side] = sides.as_chunks_mut().0 else { unreachable!() };
    let (own, own_greedy) = describe_side(atlas, race, 0, &open, own_side);
    let (rival, rival_greedy) = describe_side(atlas, race, 1, &open, rival_side);
    let owners = greedy_owners(atlas, *race);

    fill(&mut shared[0], |piece, _| ((rival[piece] - own[piece]) * atlas.spacing).clamp(-1.0, 1.0));
    fill(&mut shared[1], |piece, _| squash(rival[piece] - own[piece]));
    fill(&mut shared[2], |piece, _| squash((rival[piece] - own[piece]) / 5.0));
    fill(&mut shared[3], |piece, _| squash((rival_greedy[piece] - own_greedy[piece]) / 6.0));
    fill(&mut shared[4], |piece, _| owners[piece]);
    fill(&mut shared[5], |piece, _| squash(crowd[0][piece]));
    fill(&mut shared[6], |piece, _| squash(crowd[1][piece]));
    shared[7].fill(nearness(race.left.len() as f32 / 8.0));
    shared[8].fill(predictability);
    shared[9].fill(1.0);
}

/// Fills in one runner's features. Gives its time to each piece, going straight there and going
/// alone from nearest piece to nearest piece.
#[inline(always)]
fn describe_side(
    atlas: &Atlas,
    race: &Race,
    runner: usize,
    open: &PerPiece<f32>,
    features: &mut [PerPiece<f32>; ONE_SIDED],
) -> (PerPiece<f32>, PerPiece<f32>) {
    let (runner, scale) = (&race.runners[runner], 1.0 / atlas.spacing);
    let (wait, signpost) = (runner.time - race.now, atlas.at(runner.spot));
    let mut straight = [0.0; MAX_PIECES];
    fill(&mut straight, |piece, _| (signpost.distance[piece] + wait) as f32 * scale);

    let mut greedy = [f32::from(u16::MAX); MAX_PIECES];
    let (mut here, mut left, mut time, mut soonest) = (signpost, race.left, wait as f32, f32::MAX);
    while let Some(piece) = here.nearest(left) {
        time += here.distance[slot(piece)] as f32;
        (greedy[slot(piece)], soonest) = (time * scale, soonest.min(time * scale));
        (here, left) = (atlas.at(atlas.home(piece)), left.without(piece));
    }

    // The cheese on the way to each piece, and the cheese that each piece is on the way to.
    let (mut before, mut beyond) = ([0.0; MAX_PIECES], [0.0; MAX_PIECES]);
    let slight = |detour: f32| (1.0 - 0.5 * detour.abs()).max(0.0);
    for other in race.left.iter().map(slot) {
        let (apart, links) = (&atlas.at(atlas.homes[other]).distance, &atlas.links[other][1]);
        for piece in 0..MAX_PIECES {
            let (apart, further) = (apart[piece] as f32 * scale, straight[piece] - straight[other]);
            before[piece] += slight(apart - further);
            beyond[piece] += slight(apart + further) * links[piece];
        }
    }

    fill(&mut features[0], |piece, _| 1.0 / (1.0 + straight[piece]));
    fill(&mut features[1], |piece, _| nearness(straight[piece] / 4.0));
    fill(&mut features[2], |piece, _| nearness(straight[piece] / 12.0));
    fill(&mut features[3], |piece, _| 1.0 / (1.0 + (straight[piece] - soonest).abs()));
    fill(&mut features[4], |piece, _| 1.0 / (1.0 + greedy[piece] / 8.0));
    fill(&mut features[5], |piece, _| squash((before[piece] - open[piece]) / 2.0));
    fill(&mut features[6], |piece, _| squash(2.0 * beyond[piece]));
    (straight, greedy)
}

/// Who would eat each piece if both always went to the nearest: 1 for runner 0, -1 for runner 1.
#[inline(always)]
fn greedy_owners(atlas: &Atlas, mut race: Race) -> PerPiece<f32> {
    let mut owners = [0.0; MAX_PIECES];
    race.count = 2;
    race.runners.iter_mut().for_each(|runner| runner.target = None);
    loop {
        for runner in 0..2 {
            if race.target(runner).is_none() {
                let spot = race.locate(atlas, runner);
                race.aim(atlas, runner, atlas.at(spot).nearest(race.left));
            }
        }
        if !race.advance_and_mark(atlas, &mut owners) {
            return owners;
        }
    }
}

/// A loop that the compiler turns into vector instructions.
#[inline(always)]
fn fill(values: &mut PerPiece<f32>, value: impl Fn(usize, f32) -> f32) {
    for (piece, old) in values.iter_mut().enumerate() {
        *old = value(piece, *old);
    }
}

/// From 1 at no distance down to 0.
#[inline(always)]
fn nearness(distance: f32) -> f32 {
    1.0 / (1.0 + distance * distance)
}

/// From -1 to 1.
#[inline(always)]
pub(in crate::champion) fn squash(value: f32) -> f32 {
    value / (1.0 + value.abs())
}
