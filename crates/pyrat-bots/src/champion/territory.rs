//! A guess at how the cheese that is left will be shared, in place of playing on.

use multiversion::multiversion;

use super::atlas::Atlas;
use super::pieces::{MAX_PIECES, Piece, sum};
use super::race::Race;

/// What it is worth to be far closer to a piece than the rival is.
const CLAIM: f32 = 0.4;
/// The head start that earns half of that, in [spacings](Atlas::spacing).
const HALF_CLAIM: f32 = 8.0;
/// What it is worth to stand next to a piece.
const ACCESS: f32 = 0.55;
/// The distance that earns half of that, in spacings.
const HALF_ACCESS: f32 = 2.0;

/// The lead that runner 0 can expect to gain on runner 1, both located.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
pub(super) fn expected_gain(atlas: &Atlas, race: &Race) -> f32 {
    let [own, rival] = [0, 1].map(|runner| &race.runners[runner]);
    let (own_wait, rival_wait) = (own.time - race.now, rival.time - race.now);
    let (own, rival) = (&atlas.at(own.spot).distance, &atlas.at(rival.spot).distance);
    let (blur, reach) = (HALF_CLAIM * atlas.spacing, HALF_ACCESS * atlas.spacing);
    let mut gains = [0.0; MAX_PIECES];
    for (piece, gain) in gains.iter_mut().enumerate() {
        let (own, rival) = ((own[piece] + own_wait) as f32, (rival[piece] + rival_wait) as f32);
        let head_start = (rival - own) / ((rival - own).abs() + blur);
        let nearness = |turns: f32| reach * reach / (reach * reach + turns * turns);
        let value = CLAIM * head_start + ACCESS * (nearness(own) - nearness(rival));
        *gain = if race.left.contains(piece as Piece) { value } else { 0.0 };
    }
    sum(&gains)
}
