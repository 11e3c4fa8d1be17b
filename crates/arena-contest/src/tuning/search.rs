//! Spending the budget before the holdout: the rounds of the search, and then the race.

use game_core::{Game, bot_rng};

use super::cross_entropy::Distribution;
use super::importance::Importance;
use super::race;
use super::scores::{Scores, ranking};
use super::space::{Point, Space};
use super::trials::Trials;
use crate::bots::BotSpec;
use crate::error::Error;

/// The shares of the budget, in percent. The holdout has the rest.
const SEARCH_SHARE: u64 = 75;
const RACE_SHARE: u64 = 10;
/// Up to this many possible candidates all race.
const MOST_RACED: u64 = 64;
pub(super) struct Found {
    pub(super) best: Point,
    /// After each round: the games spent, and the mean of the candidates that did not fail.
    pub(super) progress: Vec<[f64; 2]>,
    pub(super) importance: Importance,
}

pub(super) fn run<G: Game>(space: &Space<G>, trials: &mut Trials<G>) -> Result<Found, Error> {
    let boards = trials.boards_left();
    let search_budget = boards * SEARCH_SHARE / 100;
    let mut race_budget = boards * RACE_SHARE / 100;
    let mut found = Found {
        best: space.centre(),
        progress: Vec::new(),
        importance: Importance::new(space.axes.len()),
    };

    let all_points = space.all_points(MOST_RACED.min(search_budget / 2) as usize);
    let has_search = all_points.is_none();
    let mut finalists = match all_points {
        Some(points) => points,
        None => search(space, search_budget, trials, &mut found)?,
    };
    if has_search {
        finalists.truncate((race_budget as usize / 2).max(1));
    } else {
        race_budget += search_budget;
    }

    let sign = trials.conditions.sign();
    let mut first_block = None;
    let on_block = |block: &[Scores], games_spent| {
        if has_search {
            return;
        }
        let boards = block[0].values.len();
        if first_block.is_none() {
            found.importance.add_round(&space.axes, &finalists, block, sign);
        }
        // The last block may be a remainder, whose mean would be mostly luck.
        if boards >= *first_block.get_or_insert(boards) {
            found.progress.extend(progress(block, games_spent, sign));
        }
    };
    let winner = race::winner(&bots_at(space, &finalists)?, race_budget, trials, on_block)?;
    found.best = finalists.swap_remove(winner);
    Ok(found)
}

/// Gives the finalists, the most promising first.
fn search<G: Game>(
    space: &Space<G>,
    budget: u64,
    trials: &mut Trials<G>,
    found: &mut Found,
) -> Result<Vec<Point>, Error> {
    let pairs = (4 + 3 * space.axes.len() as u64 / 2).min(20).min(budget / 4);
    let population = 2 * pairs;
    let rounds = (budget.isqrt() / 5).clamp(4, 60).min(budget / population);
    let boards = budget / population / rounds;

    let sign = trials.conditions.sign();
    // No game has a seat of this number, so no bot shares the search's random numbers.
    let mut rng = bot_rng(trials.first_seed, usize::from(u16::MAX));
    let mut distribution = Distribution::new(&space.axes, space.centre());
    let mut centres = Vec::new();
    let mut leaders = Vec::new();
    for _ in 0..rounds {
        let points = distribution.draw(pairs as usize, &mut rng);
        let scores = trials.play(&bots_at(space, &points)?, boards)?;
        let ranked: Vec<&Point> =
            ranking(&scores, sign).into_iter().map(|index| &points[index]).collect();
        distribution.update(&ranked);
        centres.push(distribution.centre());
        leaders.push(ranked[0].clone());
        found.importance.add_round(&space.axes, &points, &scores, sign);
        found.progress.extend(progress(&scores, trials.games_spent, sign));
    }

    // Luck moves the centre to and fro around the best point, so its mean over many rounds is nearer.
    let last = |count: u64| mean_of(space, &centres[centres.len() - count.max(1) as usize..]);
    let mut finalists = vec![last(rounds / 4), last(rounds / 2), last(1)];
    finalists.extend(leaders.pop());
    Ok(finalists)
}

/// The mean of each number, and the last of each word.
fn mean_of<G>(space: &Space<G>, points: &[Point]) -> Point {
    let value = |index: usize| match space.axes[index].words() {
        Some(_) => points[points.len() - 1][index],
        None => points.iter().map(|point| point[index]).sum::<f64>() / points.len() as f64,
    };
    (0..space.axes.len()).map(value).collect()
}

fn bots_at<G>(space: &Space<G>, points: &[Point]) -> Result<Vec<BotSpec<G>>, Error> {
    points.iter().map(|point| space.bot_at(point)).collect()
}

fn progress(scores: &[Scores], games_spent: u64, sign: f64) -> Option<[f64; 2]> {
    let means: Vec<f64> =
        scores.iter().filter(|scores| scores.failures(sign) == 0).map(Scores::mean).collect();
    Some([games_spent as f64, match_stats::Summary::of(&means)?.mean])
}
