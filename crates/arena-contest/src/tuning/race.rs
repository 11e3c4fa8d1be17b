//! Racing, as in irace (M. López-Ibáñez and others, Operations Research Perspectives 3, 2016).
//!
//! All candidates play the same boards, a block at a time. One that is shown to be worse than the
//! leader drops out, so the games go to those that are hard to tell apart.

use game_core::Game;
use match_stats::PairedTest;

use super::scores::{Scores, ranking};
use super::trials::Trials;
use crate::bots::BotSpec;
use crate::error::Error;

/// The budget is spent in about this many blocks.
const BLOCKS: u64 = 8;
const SIGNIFICANCE: f64 = 0.05;
/// A test on fewer boards drops too many good candidates.
const FEWEST_BOARDS_TESTED: usize = 5;

/// The index of the winner. `budget` counts a board once for each candidate that plays it, and
/// `on_block` is given each block's results, with the games spent so far.
pub(super) fn winner<G: Game>(
    bots: &[BotSpec<G>],
    budget: u64,
    trials: &mut Trials<G>,
    mut on_block: impl FnMut(&[Scores], u64),
) -> Result<usize, Error> {
    let sign = trials.conditions.sign();
    let mut alive: Vec<usize> = (0..bots.len()).collect();
    let mut totals = vec![Scores::default(); bots.len()];
    let mut left = budget;
    while alive.len() > 1 && left >= alive.len() as u64 {
        let count = alive.len() as u64;
        let boards = (budget / BLOCKS / count).clamp(1, left / count);
        let racing: Vec<BotSpec<G>> = alive.iter().map(|&bot| bots[bot].clone()).collect();
        let block = trials.play(&racing, boards)?;
        on_block(&block, trials.games_spent);
        left -= boards * count;
        totals.iter_mut().zip(&block).for_each(|(total, later)| total.extend(later));

        let mut order = ranking(&totals, sign);
        let leader = &totals[order[0]];
        order.retain(|&index| !is_beaten(&totals[index], leader, sign));
        alive = order.iter().map(|&index| alive[index]).collect();
        totals = order.iter().map(|&index| totals[index].clone()).collect();
    }
    Ok(alive[0])
}

fn is_beaten(scores: &Scores, leader: &Scores, sign: f64) -> bool {
    let p_value = PairedTest::of(&scores.values, &leader.values).and_then(|test| test.p_value);
    let is_shown_worse =
        scores.mean() != leader.mean() && p_value.is_some_and(|p| p < SIGNIFICANCE);
    scores.failures(sign) > leader.failures(sign)
        || (scores.values.len() >= FEWEST_BOARDS_TESTED && is_shown_worse)
}
