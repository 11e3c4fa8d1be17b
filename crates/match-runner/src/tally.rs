//! Gathers games into a report, keeping a few numbers of each.

use game_core::{Better, Faults, Game, Metric, Outcome, Record};
use match_stats::{PairedTest, Results, Summary};

use crate::format::Format;
use crate::{
    BotReport, Comparison, FirstFault, NotableGame, Opponent, Report, Standing, ThinkTime,
};

/// A difference with a larger p-value gets the verdict "cannot tell yet".
const SIGNIFICANCE: f64 = 0.05;

pub(crate) struct Tally {
    game: &'static str,
    metrics: &'static [Metric],
    /// The index of the metric that compares bots and ranks games.
    metric: usize,
    format: Format,
    bots: Vec<BotTally>,
}

#[derive(Default)]
struct BotTally {
    name: String,
    /// For each metric, its value in each game, board by board.
    values: Vec<Vec<f64>>,
    games: usize,
    cut: u64,
    results: Results,
    faults: Faults,
    first_faults: Vec<FirstFault>,
    opponent: Option<Opponent>,
    think_total: f64,
    think_max: f64,
    worst: NotableGame,
    best: NotableGame,
}

impl Tally {
    pub(crate) fn new<G: Game>(names: Vec<String>, format: Format, metric: usize) -> Self {
        let bot = |name| BotTally {
            name,
            values: vec![Vec::new(); G::METRICS.len()],
            ..BotTally::default()
        };
        Self {
            game: G::NAME,
            metrics: G::METRICS,
            metric,
            format,
            bots: names.into_iter().map(bot).collect(),
        }
    }

    pub(crate) fn name_opponents(&mut self, names: Vec<String>) {
        for (bot, name) in self.bots.iter_mut().zip(names) {
            bot.opponent =
                Some(Opponent { name, faults: Faults::default(), first_faults: Vec::new() });
        }
    }

    /// Games must come board by board, since bots are compared position by position.
    pub(crate) fn add(&mut self, lineup: &[usize], record: &Record) {
        for (index, (&entrant, seat)) in lineup.iter().zip(&record.seats).enumerate() {
            let bot = &mut self.bots[entrant];
            for (values, &value) in bot.values.iter_mut().zip(&seat.metrics) {
                values.push(value);
            }
            if let Some(&value) = seat.metrics.get(self.metric) {
                let sign =
                    if self.metrics[self.metric].better == Better::Higher { 1.0 } else { -1.0 };
                for (kept, sign) in [(&mut bot.best, sign), (&mut bot.worst, -sign)] {
                    if bot.games == 0 || sign * value > sign * kept.value {
                        *kept = NotableGame {
                            seed: record.seed,
                            lineup: lineup.to_vec(),
                            seat: index,
                            value,
                        };
                    }
                }
            }
            bot.games += 1;
            bot.cut += u64::from(record.cut);
            bot.faults += seat.faults;
            note_firsts(&mut bot.first_faults, record, index);
            if let Some((opponent, seat)) = bot.opponent.as_mut().zip(record.seats.last()) {
                opponent.faults += seat.faults;
                note_firsts(&mut opponent.first_faults, record, record.seats.len() - 1);
            }
            bot.think_total += seat.think_seconds;
            bot.think_max = bot.think_max.max(seat.think_seconds);
            match seat.outcome {
                Some(Outcome::Win) => bot.results.wins += 1,
                Some(Outcome::Draw) => bot.results.draws += 1,
                Some(Outcome::Loss) => bot.results.losses += 1,
                None => {}
            }
        }
    }

    /// `None` if no game was played.
    pub(crate) fn report(mut self, seed: u64) -> Option<Report> {
        let games = self.bots.first()?.games;
        let pairs =
            (0..self.bots.len()).flat_map(|a| (a + 1..self.bots.len()).map(move |b| (a, b)));
        let comparisons = pairs
            .map(|(a, b)| self.compare(&self.bots[a], &self.bots[b]))
            .collect::<Option<_>>()?;
        let bots = std::mem::take(&mut self.bots);
        Some(Report {
            game: self.game,
            seed,
            games,
            boards: games / self.format.games_per_board(),
            bots: bots.into_iter().map(|bot| self.describe(bot)).collect::<Option<_>>()?,
            comparisons,
            metric: *self.metrics.get(self.metric)?,
        })
    }

    fn describe(&self, bot: BotTally) -> Option<BotReport> {
        let summaries = self.metrics.iter().zip(&bot.values).map(|(metric, values)| {
            Some((metric.name, Summary::of_groups(values, &self.board_means(values))?))
        });
        // The two ratings of a duel lie either side of zero.
        let elo = (self.format == Format::Duel).then(|| bot.results.elo_lead() / 2.0);
        Some(BotReport {
            name: bot.name,
            metrics: summaries.collect::<Option<_>>()?,
            cut: bot.cut,
            faults: bot.faults,
            first_faults: bot.first_faults,
            opponent: bot.opponent,
            think_seconds: ThinkTime {
                mean: bot.think_total / bot.games as f64,
                max: bot.think_max,
            },
            standing: (bot.results != Results::default())
                .then_some(Standing { results: bot.results, elo }),
            values: bot.values,
            worst: bot.worst,
            best: bot.best,
        })
    }

    fn compare(&self, a: &BotTally, b: &BotTally) -> Option<Comparison> {
        let metric = self.metric;
        let (a_means, b_means) =
            (self.board_means(a.values.get(metric)?), self.board_means(&b.values[metric]));
        let test = PairedTest::of(&a_means, &b_means)?;
        let Metric { name, better } = self.metrics[metric];
        let leader = if (test.mean_difference > 0.0) == (better == Better::Higher) { a } else { b };
        Some(Comparison {
            a: a.name.clone(),
            b: b.name.clone(),
            metric: name,
            test,
            better: test.p_value.is_some_and(|p| p < SIGNIFICANCE).then(|| leader.name.clone()),
        })
    }

    /// One observation a board, however many games were played on it.
    fn board_means(&self, values: &[f64]) -> Vec<f64> {
        let games = self.format.games_per_board();
        values.chunks_exact(games).map(|board| board.iter().sum::<f64>() / games as f64).collect()
    }
}

fn note_firsts(firsts: &mut Vec<FirstFault>, record: &Record, seat: usize) {
    for incident in &record.seats[seat].incidents {
        if firsts.iter().all(|first| first.incident.fault != incident.fault) {
            firsts.push(FirstFault { seed: record.seed, seat, incident: incident.clone() });
        }
    }
}
