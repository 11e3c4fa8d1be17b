//! From one bot's games to its mark.

use std::collections::BTreeMap;

use game_core::{Better, Faults, Game, Incident, Metric, Outcome, SeatRecord};
use match_runner::{count_outcome, decimals_for};
use match_stats::{Results, Summary};

use super::games::{ClassGame, ClassGames};
use super::grades::Verdict;
use crate::conditions::Conditions;
use crate::error::Error;

/// How many of its games a team is shown.
const WORST_GAMES: usize = 2;
/// The chance on each side of a 95% interval.
const TAIL: f64 = 0.025;

/// How marks are given.
#[derive(Clone, Copy)]
pub(super) struct Marking {
    pub(super) metric: Metric,
    metric_index: usize,
    /// Whether a mark is a share of the points, and not the mean of the metric.
    is_points: bool,
    /// 1 if a higher mark is better, and otherwise -1.
    pub(super) sign: f64,
    pub(super) pass_mark: Option<f64>,
}

/// One bot's seat in one game.
#[derive(Clone, Copy)]
struct Appearance<'a> {
    index: usize,
    game: &'a ClassGame,
    seat: usize,
}

/// How one bot did.
#[derive(Clone, Default)]
pub(super) struct Performance {
    /// Over its boards. There is none if it has no games, or if they would flatter it.
    pub(super) mark: Option<Summary>,
    pub(super) games: usize,
    pub(super) results: Results,
    pub(super) faults: Faults,
    pub(super) stalled: usize,
    /// Its first fault of each kind, with the game in words.
    pub(super) incidents: Vec<(String, Incident)>,
    pub(super) by_rival: BTreeMap<String, Meeting>,
    /// Its worst games: each one's index, and its seat there.
    pub(super) worst: Vec<(usize, usize)>,
}

/// A bot's games against one rival.
#[derive(Clone, Default)]
pub(super) struct Meeting {
    pub(super) results: Results,
    pub(super) mark: f64,
}

impl Marking {
    pub(super) fn new<G: Game>(
        conditions: &Conditions<G>,
        names_metric: bool,
        pass_mark: Option<f64>,
    ) -> Result<Self, Error> {
        let is_points = conditions.is_duel && !names_metric;
        if pass_mark
            .is_some_and(|mark| !mark.is_finite() || (is_points && !(0.0..=1.0).contains(&mark)))
        {
            return Err(Error::input(
                "--pass-mark is a share of the points, such as 0.6 or 60%, or with --metric a value of that metric",
            ));
        }
        let sign = if is_points { 1.0 } else { conditions.sign() };
        Ok(Self {
            metric: conditions.metric(),
            metric_index: conditions.metric,
            is_points,
            sign,
            pass_mark,
        })
    }

    /// What a mark is, in words.
    pub(super) fn name(&self) -> String {
        if self.is_points {
            "share of the points".to_owned()
        } else {
            format!("mean {}", self.metric.name)
        }
    }

    pub(super) fn text(&self, mark: f64) -> String {
        if self.is_points {
            format!("{:.1}%", 100.0 * mark)
        } else {
            format!("{mark:.*}", decimals_for(mark))
        }
    }

    /// How each of the first `bots` bots did.
    pub(super) fn performances(&self, bots: usize, games: &ClassGames) -> Vec<Performance> {
        let mut appearances = vec![Vec::new(); bots];
        for (index, game) in games.games.iter().enumerate() {
            for (seat, &bot) in game.bots.iter().enumerate().filter(|&(_, &bot)| bot < bots) {
                appearances[bot].push(Appearance { index, game, seat });
            }
        }
        appearances.into_iter().map(|appearances| self.performance(appearances)).collect()
    }

    /// The index of the bot with the best mark; the first, among equals.
    pub(super) fn best_of(&self, bots: usize, games: &ClassGames) -> usize {
        let merits: Vec<f64> =
            self.performances(bots, games).iter().map(|it| self.merit(it)).collect();
        (0..bots).rev().max_by(|&a, &b| merits[a].total_cmp(&merits[b])).unwrap_or(0)
    }

    /// More is better, whatever the metric.
    pub(super) fn merit(&self, performance: &Performance) -> f64 {
        performance.mark.map_or(f64::MIN, |mark| self.sign * mark.mean)
    }

    /// A team passes or fails only if the whole 95% interval of its mark is on that side.
    pub(super) fn verdict(&self, mark: Option<Summary>) -> Option<Verdict> {
        let pass_mark = self.pass_mark?;
        let Some(mark) = mark else { return Some(Verdict::Failed) };
        let Some(interval) = mark.ci95 else { return Some(Verdict::TooCloseToCall) };
        let passes = |end: f64| self.sign * (end - pass_mark) >= 0.0;
        Some(match [interval.low, interval.high].map(passes) {
            [true, true] => Verdict::Passed,
            [false, false] => Verdict::Failed,
            _ => Verdict::TooCloseToCall,
        })
    }

    fn performance(&self, mut appearances: Vec<Appearance>) -> Performance {
        let mut performance = Performance { games: appearances.len(), ..Performance::default() };
        let mut by_board: BTreeMap<u64, Vec<f64>> = BTreeMap::new();
        let mut by_rival: BTreeMap<&str, Vec<Appearance>> = BTreeMap::new();
        for &appearance in &appearances {
            performance.add(appearance);
            by_board.entry(appearance.game.record.seed).or_default().push(self.value(appearance));
            if let Some(rival) = appearance.rival() {
                by_rival.entry(rival).or_default().push(appearance);
            }
        }
        for (rival, games) in by_rival {
            let values: Vec<f64> = games.iter().map(|&game| self.value(game)).collect();
            let mut results = Results::default();
            games.iter().for_each(|game| count_outcome(&mut results, game.own().outcome));
            performance.by_rival.insert(rival.to_owned(), Meeting { results, mark: mean(&values) });
        }

        // A bot that stops playing takes few turns and no damage, which must not earn it a mark.
        let is_unfinished = |it: &Appearance| it.game.record.cut || it.own().faults.crash > 0;
        if self.sign > 0.0 || !appearances.iter().any(is_unfinished) {
            let board_means: Vec<f64> = by_board.values().map(|values| mean(values)).collect();
            performance.mark = self.summary(&board_means, appearances.len());
        }
        appearances.sort_by(|&a, &b| self.badness(b).total_cmp(&self.badness(a)));
        performance.worst =
            appearances.iter().take(WORST_GAMES).map(|it| (it.index, it.seat)).collect();
        performance
    }

    fn summary(&self, board_means: &[f64], games: usize) -> Option<Summary> {
        let mut summary = Summary::of(board_means)?;
        let Some(interval) = summary.ci95.as_mut().filter(|_| self.is_points) else {
            return Some(summary);
        };
        // Games that all went alike show no scatter, but only bound how often another result would come.
        if interval.margin() == 0.0 {
            let alike = TAIL.powf(1.0 / games as f64);
            interval.low = summary.mean * alike;
            interval.high = 1.0 - (1.0 - summary.mean) * alike;
        }
        interval.low = interval.low.max(0.0);
        interval.high = interval.high.min(1.0);
        Some(summary)
    }

    fn value(&self, appearance: Appearance) -> f64 {
        match appearance.own().outcome {
            _ if !self.is_points => appearance.own().metrics[self.metric_index],
            Some(Outcome::Win) => 1.0,
            Some(Outcome::Loss) => 0.0,
            _ => 0.5,
        }
    }

    /// How far a bot fell behind its rival, or how low its own value was.
    fn badness(&self, Appearance { game, seat, .. }: Appearance) -> f64 {
        let value = |seat: usize| game.record.seats[seat].metrics[self.metric_index];
        let lead = if game.bots.len() == 2 { value(seat) - value(1 - seat) } else { value(seat) };
        if self.metric.better == Better::Higher { -lead } else { lead }
    }
}

impl Performance {
    fn add(&mut self, appearance: Appearance) {
        let record = &appearance.game.record;
        count_outcome(&mut self.results, appearance.own().outcome);
        self.faults += appearance.own().faults;
        self.stalled += usize::from(record.stalled);
        for incident in &appearance.own().incidents {
            if self.incidents.iter().all(|(_, earlier)| earlier.fault != incident.fault) {
                self.incidents.push((appearance.game.describe(appearance.seat), incident.clone()));
            }
        }
    }
}

impl<'a> Appearance<'a> {
    fn own(&self) -> &'a SeatRecord {
        &self.game.record.seats[self.seat]
    }

    fn rival(&self) -> Option<&'a str> {
        self.game.names.get(1 - self.seat).map(String::as_str)
    }
}

impl ClassGame {
    /// The game in words, from one seat.
    pub(super) fn describe(&self, seat: usize) -> String {
        let rival = self.names.get(1 - seat).map(|name| format!(", in seat {seat} against {name}"));
        format!("Board {}{}.", self.record.seed, rival.unwrap_or_default())
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
