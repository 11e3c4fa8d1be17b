//! Backpropagation: how each weight should change for the network to get a lesson less wrong.

use multiversion::multiversion;

use super::self_play::Lesson;
use crate::champion::network::rows::{BATCH, Row, WIDTH, add_product, add_split_product, mix};
use crate::champion::network::{BLOCKS, Head, Network, POOLING, Pass, Source, exp, link};
use crate::champion::pieces::{MAX_PIECES, PerPiece, slot};

/// The weights of half the squared errors, beside the cross-entropy of each runner's wishes.
pub(super) const GAIN_WEIGHT: f32 = 0.5;
pub(super) const OWNER_WEIGHT: f32 = 0.15;

/// The sum of the gradients of some lessons' losses.
pub(super) struct Gradient {
    pub(super) slopes: Network,
    /// The sum of the squared errors of the gain.
    pub(super) error: f32,
    pass: Box<Pass>,
}

impl Gradient {
    pub(super) fn new() -> Self {
        Self { slopes: Network::zero(), error: 0.0, pass: Box::default() }
    }

    /// Adds one lesson. `mirror` is the network [`transposed`].
    pub(super) fn add(&mut self, network: &Network, mirror: &Network, lesson: &Lesson) {
        run(&mut self.pass, network, lesson);
        let error = self.pass.gain(network) - lesson.gain;
        self.error += error * error;
        let mut errors = [[0.0; MAX_PIECES]; Head::ALL.len()];
        for (row, each) in lesson.pieces.iter().enumerate() {
            let owner = self.pass.answer(network, Head::Owner, row);
            errors[Head::Gain as usize][row] = GAIN_WEIGHT * error;
            errors[Head::Owner as usize][row] = OWNER_WEIGHT * (owner - each.owner);
        }
        for (runner, head) in Head::WISHES.into_iter().enumerate() {
            let errors = &mut errors[head as usize];
            wish_chances(&self.pass, network, lesson, runner, errors);
            let wishes = lesson.pieces.iter().map(|each| each.wishes[runner].unwrap_or(0.0));
            errors.iter_mut().zip(wishes).for_each(|(chance, wish)| *chance -= wish);
        }
        backward(&self.pass, network, mirror, lesson, &errors, &mut self.slopes);
    }
}

/// The network with each block's matrices transposed.
pub(super) fn transposed(network: &Network) -> Network {
    let mut mirror = network.clone();
    let blocks = Network::FIRST.end..Network::HEADS.start;
    for (to, from) in
        mirror.rows[blocks.clone()].chunks_mut(WIDTH).zip(network.rows[blocks].chunks(WIDTH))
    {
        for (i, row) in to.iter_mut().enumerate() {
            row.0 = std::array::from_fn(|k| from[k].0[i]);
        }
    }
    mirror
}

pub(super) fn run(pass: &mut Pass, network: &Network, lesson: &Lesson) {
    pass.count = lesson.pieces.len();
    for (row, each) in lesson.pieces.iter().enumerate() {
        pass.pieces[row] = each.piece;
        for (feature, &value) in pass.features.iter_mut().zip(&each.features) {
            feature[slot(each.piece)] = value;
        }
    }
    pass.run(network, &lesson.links);
}

/// The softmax of one runner's wishes, over the pieces that it may choose.
pub(super) fn wish_chances(
    pass: &Pass,
    network: &Network,
    lesson: &Lesson,
    runner: usize,
    chances: &mut PerPiece<f32>,
) {
    let rows = || (0..pass.count).filter(|&row| lesson.pieces[row].wishes[runner].is_some());
    rows().for_each(|row| chances[row] = pass.answer(network, Head::WISHES[runner], row));
    let highest = rows().map(|row| chances[row]).fold(f32::MIN, f32::max);
    rows().for_each(|row| chances[row] = exp(chances[row] - highest));
    let total: f32 = rows().map(|row| chances[row]).sum();
    rows().for_each(|row| chances[row] /= total);
}

/// The chain rule, from each head's error on each piece back to the first matrix. A `blame` is the
/// slope of the loss along some numbers of the pass.
#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn backward(
    pass: &Pass,
    network: &Network,
    mirror: &Network,
    lesson: &Lesson,
    errors: &[PerPiece<f32>; Head::ALL.len()],
    slopes: &mut Network,
) {
    let (count, padded) = (pass.count, pass.count.next_multiple_of(BATCH));
    let (mut blame, mut inner, mut shared) =
        ([Row::ZERO; MAX_PIECES], [Row::ZERO; MAX_PIECES], [Row::ZERO; MAX_PIECES]);
    add_product(&mut slopes.rows[Network::HEADS], &pass.states[BLOCKS][..count], |i, k| {
        errors[i][k]
    });
    add_product(&mut blame[..padded], &network.rows[Network::HEADS], |i, k| errors[k][i]);

    for block in (0..BLOCKS).rev() {
        let (state, next) = (&pass.states[block], &pass.states[block + 1]);
        let matrix = |source| Network::matrix(block, source);
        for row in 0..count {
            inner[row] = next[row];
            inner[row].merge(&state[row], |next, old| next - old);
            inner[row].merge(&blame[row], |news, blame| if news > 0.0 { blame } else { 0.0 });
        }
        let common = mix(&inner[..count], |_| 1.0);
        for (source, input) in
            [(Source::Itself, state), (Source::Neighbours, &pass.neighbours[block])]
        {
            let input = |i: usize, k: usize| input[k % MAX_PIECES].0[i % WIDTH];
            add_product(&mut slopes.rows[matrix(source)], &inner[..count], input);
        }
        add_product(&mut slopes.rows[matrix(Source::All)], &[common], |i, _| pass.all[block].0[i]);

        let pooled = mix(&mirror.rows[matrix(Source::All)], |k| POOLING * common.0[k]);
        for row in &mut blame[..count] {
            row.merge(&pooled, |blame, pooled| blame + pooled);
        }
        let inner = |i: usize, k: usize| inner[i % MAX_PIECES].0[k % WIDTH];
        add_product(&mut blame[..padded], &mirror.rows[matrix(Source::Itself)], inner);
        shared[..padded].fill(Row::ZERO);
        add_product(&mut shared[..padded], &mirror.rows[matrix(Source::Neighbours)], inner);
        let links = |i, k| link(&lesson.links, &pass.pieces, i, k);
        add_split_product(&mut blame[..padded], &shared[..count], links);
    }

    for (blame, state) in blame[..count].iter_mut().zip(&pass.states[0]) {
        blame.merge(state, |blame, state| if state > 0.0 { blame } else { 0.0 });
    }
    let feature = |i: usize, k: usize| lesson.pieces[k].features[i];
    add_product(&mut slopes.rows[Network::FIRST], &blame[..count], feature);
}
