//! From a ledger to its report.

use game_core::{Better, Faults, Outcome};
use match_stats::{Meeting, PairedTest, Rating, Results, Summary, holm, ratings};

use crate::ledger::Stored;
use crate::schedule::Plan;
use crate::{
    BotReport, Comparison, Ledger, NotableGame, Opponent, Report, Sequential, Standing, ThinkTime,
};

/// A difference with a larger p-value gets the verdict "cannot tell yet".
const SIGNIFICANCE: f64 = 0.05;

#[derive(Default)]
struct BotTally {
    /// For each metric, its value in each game, board by board.
    values: Vec<Vec<f64>>,
    /// Where each board's games end among those.
    board_ends: Vec<usize>,
    last_board: Option<u32>,
    games: usize,
    cut: u64,
    results: Results,
    faults: Faults,
    opponent_faults: Faults,
    think_total: f64,
    think_max: f64,
    worst: NotableGame,
    best: NotableGame,
}

/// Two bots' games against each other, from the first one's side.
#[derive(Clone, Default)]
struct PairTally {
    /// Each bot's mean of the compared metric, board by board.
    means: [Vec<f64>; 2],
    results: Results,
}

pub(crate) fn report(ledger: &Ledger) -> Option<Report> {
    let (plan, schedule) = (&ledger.plan, ledger.schedule());
    let blank =
        || BotTally { values: vec![Vec::new(); schedule.metrics.len()], ..BotTally::default() };
    let mut bots: Vec<BotTally> = schedule.bots.iter().map(|_| blank()).collect();
    let (mut pairs, mut meetings) = (vec![PairTally::default(); plan.pairs.len()], Vec::new());
    let (mut games, mut boards, mut last_board) = (0, 0, None);
    for game in ledger.counted() {
        let board = plan.board(game.number);
        games += 1;
        boards += usize::from(last_board.replace(board) != Some(board));
        for (seat, &entrant) in plan.lineup(game.number).iter().enumerate() {
            bots[entrant].add(plan, &game, seat);
        }
        if !pairs.is_empty() {
            let (pair, first_seat) =
                ((game.number / 2 % pairs.len() as u64) as usize, (game.number % 2) as usize);
            pairs[pair].add(&game, first_seat, schedule.metric);
            let points = ledger.half_points(game.number).filter(|_| first_seat == 0);
            meetings.extend(points.map(|half| Meeting {
                board,
                pair: pair as u32,
                points: half as f32 / 2.0,
            }));
        }
    }

    let sprt = schedule.sprt.map(|test| Sequential {
        test,
        llr: test.log_likelihood_ratio(&ledger.tested),
        bounds: test.bounds(),
        pentanomial: ledger.tested,
        accepted: ledger.accepted,
    });
    let comparisons = comparisons(plan, &bots, pairs, sprt);
    let ratings = ratings(&plan.pairs, &meetings);
    let games = if plan.pairs.is_empty() { bots[0].games } else { games };
    // Part of a tournament may leave some bots without a game, and so out of the report.
    let present: Vec<usize> = (0..bots.len()).filter(|&entrant| bots[entrant].games > 0).collect();
    let mut reports: Vec<BotReport> = (bots.into_iter().enumerate())
        .filter_map(|(entrant, bot)| bot.describe(ledger, entrant, ratings.get(entrant)))
        .collect();
    for entrant in
        reports.iter_mut().flat_map(|bot| bot.worst.lineup.iter_mut().chain(&mut bot.best.lineup))
    {
        *entrant = present.partition_point(|other| other < entrant);
    }
    let (metric, better) = schedule.metrics[schedule.metric].clone();
    (games > 0).then(|| Report {
        game: schedule.game.clone(),
        format: schedule.format,
        seed: schedule.seed,
        games,
        boards,
        missing: if ledger.accepted.is_some() { 0 } else { plan.games() - ledger.played() },
        bots: reports,
        not_loaded: Vec::new(),
        comparisons,
        sprt,
        metric,
        better,
    })
}

impl BotTally {
    fn add(&mut self, plan: &Plan, game: &Stored, index: usize) {
        let (seat, lineup, metric) =
            (game.seats[index], plan.lineup(game.number), plan.schedule.metric);
        (self.values.iter_mut().zip(game.values(index)))
            .for_each(|(values, &value)| values.push(value));
        let value = game.values(index)[metric];
        let sign = if plan.schedule.metrics[metric].1 == Better::Higher { 1.0 } else { -1.0 };
        for (kept, sign) in [(&mut self.best, sign), (&mut self.worst, -sign)] {
            if self.games == 0 || sign * value > sign * kept.value {
                *kept = NotableGame {
                    seed: plan.seed(game.number),
                    lineup: lineup.to_vec(),
                    seat: index,
                    value,
                };
            }
        }
        self.games += 1;
        let board = plan.board(game.number);
        if self.last_board.replace(board) == Some(board) {
            self.board_ends.pop();
        }
        self.board_ends.push(self.games);
        self.cut += u64::from(game.cut);
        self.faults += seat.faults();
        self.opponent_faults +=
            game.seats.get(lineup.len()).map(|seat| seat.faults()).unwrap_or_default();
        self.think_total += seat.think_seconds;
        self.think_max = self.think_max.max(seat.think_seconds);
        count(&mut self.results, seat.outcome);
    }

    /// One observation a board, however many games were played on it.
    fn board_means(&self, values: &[f64]) -> Vec<f64> {
        let starts = [0].into_iter().chain(self.board_ends.iter().copied());
        let mean = |(start, &end): (usize, &usize)| {
            values[start..end].iter().sum::<f64>() / (end - start) as f64
        };
        starts.zip(&self.board_ends).map(mean).collect()
    }

    fn describe(
        self,
        ledger: &Ledger,
        entrant: usize,
        rating: Option<&Rating>,
    ) -> Option<BotReport> {
        let schedule = ledger.schedule();
        let summaries = schedule.metrics.iter().zip(&self.values).map(|((name, _), values)| {
            Some((name.clone(), Summary::of_groups(values, &self.board_means(values))?))
        });
        // Games played past a sequential test's decision do not count, and nor do their faults.
        let end = if ledger.accepted.is_some() { self.games as u64 } else { u64::MAX };
        let first_faults = |whose: usize| {
            let counted = ledger.first_faults[whose].iter().filter(|(number, _)| *number < end);
            counted.map(|(_, first)| first.clone()).collect()
        };
        Some(BotReport {
            name: schedule.bots[entrant].clone(),
            metrics: summaries.collect::<Option<_>>()?,
            games: self.games,
            cut: self.cut,
            faults: self.faults,
            first_faults: first_faults(entrant),
            opponent: schedule.opponents.get(entrant).map(|name| Opponent {
                name: name.clone(),
                faults: self.opponent_faults,
                first_faults: first_faults(schedule.bots.len() + entrant),
            }),
            think_seconds: ThinkTime {
                mean: self.think_total / self.games as f64,
                max: self.think_max,
            },
            standing: (self.results != Results::default()).then_some(Standing {
                results: self.results,
                elo: rating.map(|rating| rating.elo),
                elo_ci95: rating.and_then(|rating| rating.ci95),
            }),
            values: self.values,
            worst: self.worst,
            best: self.best,
        })
    }
}

impl PairTally {
    /// The first bot sits in seat 0, and then on the same board in seat 1.
    fn add(&mut self, game: &Stored, first_seat: usize, metric: usize) {
        for (means, seat) in self.means.iter_mut().zip([first_seat, 1 - first_seat]) {
            let half = game.values(seat)[metric] / 2.0;
            match means.last_mut().filter(|_| first_seat == 1) {
                Some(mean) => *mean += half,
                None => means.push(half),
            }
        }
        count(&mut self.results, game.seats[first_seat].outcome);
    }
}

fn count(results: &mut Results, outcome: Option<Outcome>) {
    match outcome {
        Some(Outcome::Win) => results.wins += 1,
        Some(Outcome::Draw) => results.draws += 1,
        Some(Outcome::Loss) => results.losses += 1,
        None => {}
    }
}

/// Bots that duel are compared on their own games, and others on every board.
fn comparisons(
    plan: &Plan,
    bots: &[BotTally],
    pairs: Vec<PairTally>,
    sequential: Option<Sequential>,
) -> Vec<Comparison> {
    let schedule = &plan.schedule;
    let tests: Vec<([usize; 2], PairedTest, Option<Results>)> = if pairs.is_empty() {
        let values = |bot: usize| &bots[bot].values[schedule.metric];
        let all = (0..bots.len()).flat_map(|a| (a + 1..bots.len()).map(move |b| [a, b]));
        all.filter_map(|[a, b]| Some(([a, b], PairedTest::of(values(a), values(b))?, None)))
            .collect()
    } else {
        let test = |(&bots, pair): (_, PairTally)| {
            Some((bots, PairedTest::of(&pair.means[0], &pair.means[1])?, Some(pair.results)))
        };
        plan.pairs.iter().zip(pairs).filter_map(test).collect()
    };
    let corrected =
        holm(&tests.iter().map(|(_, test, _)| test.p_value.unwrap_or(1.0)).collect::<Vec<_>>());

    let (metric, better) = &schedule.metrics[schedule.metric];
    let among = tests.len();
    let compare = |(([a, b], test, results), corrected): (([usize; 2], PairedTest, _), f64)| {
        let leader =
            if (test.mean_difference > 0.0) == (*better == Better::Higher) { a } else { b };
        let winner = match sequential {
            Some(sequential) => sequential.winner().map(|side| [a, b][side]),
            None => (corrected < SIGNIFICANCE).then_some(leader),
        };
        Comparison {
            a: schedule.bots[a].clone(),
            b: schedule.bots[b].clone(),
            metric: metric.clone(),
            test,
            p_holm: test.p_value.filter(|_| sequential.is_none()).map(|_| corrected),
            better: winner.map(|bot| schedule.bots[bot].clone()),
            among,
            sequential,
            results,
        }
    };
    tests.into_iter().zip(corrected).map(compare).collect()
}
