//! Elo ratings by maximum likelihood (Bradley and Terry, 1952), with intervals.

use crate::Interval;
use crate::elo::ELO_PER_LOGIT;
use crate::square::Square;
use crate::student::critical_value;

/// Two games between two bots on one board, one from each seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Meeting {
    /// The board. Results on the same board may depend on each other.
    pub board: u32,
    /// The index of the two bots among the pairs.
    pub pair: u32,
    /// The points of the pair's first bot, from 0 to 2.
    pub points: f32,
}

/// A bot's strength. A lead of 400 means odds of ten to one, with a draw worth half a win.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rating {
    /// The most likely rating. The ratings average zero.
    pub elo: f64,
    /// Its 95% interval, which takes two boards.
    pub ci95: Option<Interval>,
}

/// One pair's games, with its share of the imaginary draws.
#[derive(Clone, Copy, Default)]
struct Series {
    games: f64,
    points: f64,
    imaginary: f64,
}

/// The ratings of the bots in `pairs`, which are numbered from 0 and must all be connected.
///
/// Each bot brings half an imaginary draw, spread over its pairs, so that winning every game gives
/// a finite rating that grows with the evidence. The intervals come from how the results really
/// scatter (the sandwich estimator), so they allow for draws and for games that share a board.
/// Meetings of a pair that does not exist are ignored.
pub fn ratings(pairs: &[[usize; 2]], meetings: &[Meeting]) -> Vec<Rating> {
    let bots = pairs.iter().flatten().max().map_or(0, |last| last + 1);
    let mut rivals = vec![0.0; bots];
    pairs.iter().flatten().for_each(|&bot| rivals[bot] += 1.0);
    let imaginary = |&[a, b]: &[usize; 2]| (1.0 / rivals[a] + 1.0 / rivals[b]) / 2.0;
    let mut series: Vec<Series> = (pairs.iter().map(imaginary))
        .map(|imaginary| Series { games: imaginary, points: imaginary / 2.0, imaginary })
        .collect();
    let meetings = meetings.iter().filter(|meeting| (meeting.pair as usize) < pairs.len());
    for meeting in meetings.clone() {
        let series = &mut series[meeting.pair as usize];
        (series.games, series.points) =
            (series.games + 2.0, series.points + f64::from(meeting.points));
    }

    let fit = Fit::new(bots, pairs, &series);
    let margins = fit.margins(&series, meetings);
    let rating = |(bot, strength): (usize, &f64)| {
        let (elo, margin) =
            (strength * ELO_PER_LOGIT, margins[bot].map(|margin| margin * ELO_PER_LOGIT));
        Rating {
            elo,
            ci95: margin.map(|margin| Interval { low: elo - margin, high: elo + margin }),
        }
    };
    fit.strengths.iter().enumerate().map(rating).collect()
}

struct Fit<'a> {
    pairs: &'a [[usize; 2]],
    /// Each bot's log-odds against an average one.
    strengths: Vec<f64>,
    /// How far the strengths move for each point more than expected: the inverse information.
    response: Square,
}

impl<'a> Fit<'a> {
    /// Newton's method.
    fn new(bots: usize, pairs: &'a [[usize; 2]], series: &[Series]) -> Self {
        let mut fit =
            Self { pairs, strengths: vec![0.0; bots], response: Square::filled(bots, 0.0) };
        for _ in 0..200 {
            // Only differences matter. The constant pins the mean, and the diagonal any stray bot.
            let (mut surplus, mut information) = (vec![0.0; bots], Square::filled(bots, 1.0));
            (0..bots).for_each(|bot| information[[bot, bot]] += 1e-9);
            for (pair, (&[a, b], series)) in pairs.iter().zip(series).enumerate() {
                let chance = fit.chance(pair);
                surplus[a] += series.points - series.games * chance;
                surplus[b] -= series.points - series.games * chance;
                for (cell, sign) in [([a, a], 1.0), ([b, b], 1.0), ([a, b], -1.0), ([b, a], -1.0)] {
                    information[cell] += sign * series.games * chance * (1.0 - chance);
                }
            }
            fit.response = information.inverse();
            let steps = fit.response.times(&surplus);
            let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
            (fit.strengths.iter_mut().zip(steps))
                .for_each(|(strength, step)| *strength += step / longest.max(1.0));
            if longest < 1e-10 {
                break;
            }
        }
        fit
    }

    /// The score that a pair's first bot can expect from one game.
    fn chance(&self, pair: usize) -> f64 {
        let [a, b] = self.pairs[pair];
        1.0 / (1.0 + (self.strengths[b] - self.strengths[a]).exp())
    }

    /// The variance of each strength, if each pair's points vary by itself as given.
    fn variances(&self, of_points: impl Iterator<Item = f64> + Clone) -> Vec<f64> {
        let of_bot = |bot| {
            let pull = |&[a, b]: &[usize; 2]| self.response[[bot, a]] - self.response[[bot, b]];
            self.pairs
                .iter()
                .zip(of_points.clone())
                .map(|(pair, variance)| variance * pull(pair).powi(2))
                .sum()
        };
        (0..self.strengths.len()).map(of_bot).collect()
    }

    /// Half the width of each interval.
    ///
    /// A board that suits a bot helps it in all its pairs, so the boards are the observations. A
    /// few boards may agree by luck; the scatter of the single meetings then counts, if it is wider.
    fn margins<'m>(
        &self,
        series: &[Series],
        meetings: impl Iterator<Item = &'m Meeting>,
    ) -> Vec<Option<f64>> {
        let bots = self.strengths.len();
        let mut meetings: Vec<&Meeting> = meetings.collect();
        meetings.sort_by_key(|meeting| meeting.board);
        let mut squares = vec![0.0; self.pairs.len()];
        let (mut by_board, mut boards) = (vec![0.0; bots], vec![0_usize; bots]);
        for board in meetings.chunk_by(|a, b| a.board == b.board) {
            let (mut surpluses, mut played) = (vec![0.0; bots], vec![false; bots]);
            for meeting in board {
                let pair = meeting.pair as usize;
                let surplus = f64::from(meeting.points) - 2.0 * self.chance(pair);
                squares[pair] += surplus * surplus;
                for (bot, sign) in self.pairs[pair].into_iter().zip([1.0, -1.0]) {
                    surpluses[bot] += sign * surplus;
                    played[bot] = true;
                }
            }
            for (bot, pull) in self.response.times(&surpluses).into_iter().enumerate() {
                by_board[bot] += pull * pull;
                boards[bot] += usize::from(played[bot]);
            }
        }
        let by_meeting = self.variances(squares.iter().copied());
        // Results that never vary are still uncertain, by about the imaginary draws.
        let floor = self.variances(series.iter().map(|series| series.imaginary / 2.0));
        let margin = |bot: usize| {
            let freedom = boards[bot].checked_sub(1).filter(|&freedom| freedom > 0)?;
            let scatter = by_board[bot].max(by_meeting[bot]) * boards[bot] as f64 / freedom as f64;
            Some(critical_value(freedom) * (scatter + floor[bot]).sqrt())
        };
        (0..bots).map(margin).collect()
    }
}
