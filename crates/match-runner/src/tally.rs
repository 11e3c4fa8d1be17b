//! From a ledger to its report.

use game_core::{Better, Faults, Outcome};
use match_stats::{Meeting, Rating, Results, Summary, ratings};

use crate::caveats::caveats;
use crate::comparison::{Pair, compare};
use crate::ledger::StoredGame;
use crate::sample::Sample;
use crate::schedule::Plan;
use crate::{BotReport, Ledger, NotableGame, Opponent, Report, Sequential, Standing, ThinkTime};

/// The running totals of a whole contest.
struct Tally {
    bots: Vec<BotTally>,
    /// One for each of the plan's pairs.
    duels: Vec<DuelTally>,
    meetings: Vec<Meeting>,
    games: usize,
    boards: usize,
    last_board: Option<u32>,
}

#[derive(Clone, Default)]
struct BotTally {
    sample: Sample,
    /// For each metric, its value in each game, board by board.
    values: Vec<Vec<f64>>,
    /// Where each board's games end among those.
    board_ends: Vec<usize>,
    last_board: Option<u32>,
    games: usize,
    results: Results,
    faults: Faults,
    opponent_faults: Faults,
    think_total: f64,
    think_max: f64,
    worst: NotableGame,
    best: NotableGame,
}

/// Two bots' games against each other.
#[derive(Clone, Default)]
struct DuelTally {
    samples: [Sample; 2],
    /// From the first one's side.
    results: Results,
}

impl Ledger {
    /// What the results so far show; `None` if there are too few to show anything.
    ///
    /// A board counts once all its games are there, or in a tournament both games of a pair.
    pub fn report(&self) -> Option<Report> {
        report(self)
    }
}

fn report(ledger: &Ledger) -> Option<Report> {
    let plan = &ledger.plan;
    let schedule = ledger.schedule();
    let mut tally = Tally::new(plan);
    for game in ledger.counted() {
        tally.add(ledger, &game);
    }
    if tally.games == 0 {
        return None;
    }

    let sprt = schedule.sprt.map(|test| Sequential {
        test,
        llr: test.log_likelihood_ratio(&ledger.tested),
        bounds: test.bounds(),
        pentanomial: ledger.tested,
        accepted: ledger.accepted,
    });
    let comparisons = compare(schedule, &tally.pairs(plan), sprt);
    let caveats = match &comparisons[..] {
        [only] => only.caveats.clone(),
        _ => caveats(schedule, &tally.samples()),
    };
    let (metric, better) = schedule.metrics[schedule.metric].clone();
    Some(Report {
        game: schedule.game.clone(),
        format: schedule.format,
        seed: schedule.seed,
        games: if plan.pairs.is_empty() { tally.bots[0].games } else { tally.games },
        boards: if schedule.one_board { 1 } else { tally.boards },
        missing: if ledger.accepted.is_some() { 0 } else { plan.games() - ledger.played() },
        bots: tally.into_bot_reports(ledger),
        not_loaded: Vec::new(),
        comparisons,
        caveats,
        sprt,
        metric,
        better,
    })
}

impl Tally {
    fn new(plan: &Plan) -> Self {
        let values = vec![Vec::new(); plan.schedule.metrics.len()];
        Self {
            bots: vec![BotTally { values, ..BotTally::default() }; plan.schedule.bots.len()],
            duels: vec![DuelTally::default(); plan.pairs.len()],
            meetings: Vec::new(),
            games: 0,
            boards: 0,
            last_board: None,
        }
    }

    fn add(&mut self, ledger: &Ledger, game: &StoredGame) {
        let plan = &ledger.plan;
        let board = plan.board(game.number);
        self.games += 1;
        if self.last_board != Some(board) {
            self.last_board = Some(board);
            self.boards += 1;
        }
        for (seat, &entrant) in plan.lineup(game.number).iter().enumerate() {
            self.bots[entrant].add(plan, game, seat);
        }
        if self.duels.is_empty() {
            return;
        }

        // A pair's first bot sits in seat 0, and then on the same board in seat 1.
        let pair = (game.number / 2 % self.duels.len() as u64) as usize;
        let first_seat = (game.number % 2) as usize;
        let duel = &mut self.duels[pair];
        duel.samples[0].add(game, board, first_seat, plan.schedule.metric);
        duel.samples[1].add(game, board, 1 - first_seat, plan.schedule.metric);
        count_outcome(&mut duel.results, game.seats[first_seat].outcome);
        if first_seat == 0
            && let Some(half_points) = ledger.half_points(game.number)
        {
            let points = half_points as f32 / 2.0;
            self.meetings.push(Meeting { board, pair: pair as u32, points });
        }
    }

    /// Bots that duel are compared on their own games, and others on every board.
    fn pairs(&self, plan: &Plan) -> Vec<Pair<'_>> {
        let mut pairs = Vec::new();
        for (&entrants, duel) in plan.pairs.iter().zip(&self.duels) {
            let samples = duel.samples.each_ref();
            pairs.push(Pair { entrants, samples, results: Some(duel.results) });
        }
        if plan.pairs.is_empty() {
            for a in 0..self.bots.len() {
                for b in a + 1..self.bots.len() {
                    let samples = [&self.bots[a].sample, &self.bots[b].sample];
                    pairs.push(Pair { entrants: [a, b], samples, results: None });
                }
            }
        }
        pairs
    }

    /// The entrants that have played, with their games. Part of a tournament may leave some out.
    fn samples(&self) -> Vec<(usize, &Sample)> {
        let samples = self.bots.iter().map(|bot| &bot.sample).enumerate();
        samples.filter(|(_, sample)| sample.counts.all > 0).collect()
    }

    fn into_bot_reports(self, ledger: &Ledger) -> Vec<BotReport> {
        let mut ratings = ratings(&ledger.plan.pairs, &self.meetings);
        let is_constant = self.duels.iter().flat_map(|duel| &duel.samples).all(Sample::is_constant);
        if ledger.schedule().one_board && is_constant {
            for rating in &mut ratings {
                rating.ci95 = None;
            }
        }

        let present: Vec<usize> = self.samples().iter().map(|&(entrant, _)| entrant).collect();
        let mut reports = Vec::new();
        for (entrant, mut bot) in self.bots.into_iter().enumerate() {
            // A notable game's lineup counts among the bots in the report.
            for seated in bot.worst.lineup.iter_mut().chain(&mut bot.best.lineup) {
                *seated = present.partition_point(|other| other < seated);
            }
            reports.extend(bot.describe(ledger, entrant, ratings.get(entrant)));
        }
        reports
    }
}

impl BotTally {
    fn add(&mut self, plan: &Plan, game: &StoredGame, seat: usize) {
        let board = plan.board(game.number);
        self.sample.add(game, board, seat, plan.schedule.metric);
        for (values, &value) in self.values.iter_mut().zip(game.values(seat)) {
            values.push(value);
        }
        self.note_if_worst_or_best(plan, game, seat);
        self.games += 1;
        if self.last_board == Some(board) {
            self.board_ends.pop();
        }
        self.last_board = Some(board);
        self.board_ends.push(self.games);

        let record = game.seats[seat];
        self.faults += record.faults();
        self.think_total += record.think_seconds;
        self.think_max = self.think_max.max(record.think_seconds);
        count_outcome(&mut self.results, record.outcome);
        let measured_seats = plan.lineup(game.number).len();
        if let Some(opponent) = game.seats.get(measured_seats) {
            self.opponent_faults += opponent.faults();
            self.sample.counts.opponent_faulty += u64::from(opponent.faults().total() > 0);
        }
    }

    fn note_if_worst_or_best(&mut self, plan: &Plan, game: &StoredGame, seat: usize) {
        let metric = plan.schedule.metric;
        let value = game.values(seat)[metric];
        let sign = if plan.schedule.metrics[metric].1 == Better::Higher { 1.0 } else { -1.0 };
        let notable = || NotableGame {
            seed: plan.seed(game.number),
            lineup: plan.lineup(game.number).to_vec(),
            seat,
            value,
        };
        if self.games == 0 || sign * value > sign * self.best.value {
            self.best = notable();
        }
        if self.games == 0 || sign * value < sign * self.worst.value {
            self.worst = notable();
        }
    }

    /// One observation a board, however many games were played on it.
    fn board_means(&self, values: &[f64]) -> Vec<f64> {
        let mut means = Vec::with_capacity(self.board_ends.len());
        let mut start = 0;
        for &end in &self.board_ends {
            means.push(values[start..end].iter().sum::<f64>() / (end - start) as f64);
            start = end;
        }
        means
    }

    /// The bot's part of the report, unless it has no game yet.
    fn describe(
        self,
        ledger: &Ledger,
        entrant: usize,
        rating: Option<&Rating>,
    ) -> Option<BotReport> {
        let schedule = ledger.schedule();
        let mut metrics = Vec::new();
        for ((name, _), values) in schedule.metrics.iter().zip(&self.values) {
            metrics.push((name.clone(), Summary::of_groups(values, &self.board_means(values))?));
        }
        // Games played past a sequential test's decision do not count, and nor do their faults.
        let end = if ledger.accepted.is_some() { self.games as u64 } else { u64::MAX };
        let first_faults = |whose: usize| {
            let counted = ledger.first_faults[whose].iter().filter(|(number, _)| *number < end);
            counted.map(|(_, first)| first.clone()).collect()
        };
        Some(BotReport {
            name: schedule.bots[entrant].clone(),
            metrics,
            games: self.games,
            cut: self.sample.counts.cut,
            stalled: self.sample.counts.stalled,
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

/// Adds one game's outcome, if the bot had a rival.
#[doc(hidden)] // Shared with arena-contest, and no part of our interface.
pub fn count_outcome(results: &mut Results, outcome: Option<Outcome>) {
    match outcome {
        Some(Outcome::Win) => results.wins += 1,
        Some(Outcome::Draw) => results.draws += 1,
        Some(Outcome::Loss) => results.losses += 1,
        None => {}
    }
}
