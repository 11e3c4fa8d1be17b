//! The search for an order of the cheese that does well in many scenarios.

use game_core::BotRng;
use rand::RngExt;

use super::budget::Meter;
use super::mutation::mutate;
use super::pieces::Piece;
use super::race::Race;
use super::scenario::{Scenario, Situation};

/// A few plans, kept from turn to turn, the best first.
#[derive(Clone, Debug, Default)]
pub(super) struct Planner {
    plans: Vec<Vec<Piece>>,
    /// The share of the scenarios that the best plan won, and its mean lead at the end.
    pub(super) chance: f32,
    pub(super) lead: f32,
}

/// A plan, and its worth in each scenario.
#[derive(Clone, Default)]
struct Trial {
    plan: Vec<Piece>,
    worths: Vec<f32>,
}

impl Trial {
    fn mean(&self) -> f32 {
        self.worths.iter().sum::<f32>() / self.worths.len() as f32
    }
}

impl Planner {
    pub(super) fn plan(&self) -> &[Piece] {
        self.plans.first().map_or(&[], Vec::as_slice)
    }

    /// Drops the pieces that are gone or out of reach, and gives an empty plan a start.
    pub(super) fn tidy(&mut self, situation: &Situation) {
        let (atlas, spot) = (situation.atlas, situation.race.runners[0].spot);
        let among = situation.race.left.and(atlas.at(spot).reachable);
        self.plans.resize(4.0_f32 as usize, Vec::new());
        for plan in &mut self.plans {
            plan.retain(|&piece| among.contains(piece));
            if plan.is_empty() {
                plan.extend(atlas.nearest(spot, among));
            }
        }
    }

    pub(super) fn improve(&mut self, situation: &Situation, meter: &mut Meter, rng: &mut BotRng) {
        let count = (((meter.games() as f32).sqrt() * 0.8_f32) as usize).clamp(4, 512);
        let scenarios = situation.scenarios(count, rng);
        let judge =
            |plan: &[Piece], scenario: &Scenario| worth(&situation.play(scenario, plan, |_| ()));
        let mut trials = Vec::new();
        for plan in &self.plans {
            if meter.is_late() {
                return;
            }
            let worths = scenarios.iter().map(|scenario| judge(plan, scenario)).collect();
            trials.push(Trial { plan: plan.clone(), worths });
            meter.spend(count);
        }
        // The last plan starts afresh.
        let mut child = trials[0].clone();
        let mut means: Vec<f32> = trials.iter().map(Trial::mean).collect();
        let (mut best, mut best_mean) = (trials[0].plan.clone(), means[0] + 0.1_f32);
        let (slack, heat, focus) = (1.0_f32, 0.1_f32, 0.4_f32);
        let mut leader = 0;
        if 1.0_f32 > 0.0 {
            let last = trials.len() - 1;
            let mut plan = Vec::new();
            super::mutation::restart(&mut plan, situation, &scenarios[0], rng);
            let worths = scenarios.iter().map(|scenario| judge(&plan, scenario)).collect();
            trials[last] = Trial { plan, worths };
            means[last] = trials[last].mean();
            meter.spend(count);
        }
        for (index, trial) in trials.iter().enumerate() {
            if means[index] > best_mean {
                (best, best_mean, leader) = (trial.plan.clone(), means[index], index);
            }
        }
        while !meter.is_spent() {
            let index = if rng.random::<f32>() < focus {
                leader
            } else {
                rng.random_range(0..trials.len())
            };
            let (parent, first) = (&trials[index], rng.random_range(0..count));
            child.plan.clone_from(&parent.plan);
            mutate(&mut child.plan, situation, &scenarios[first], rng);
            if child.plan == parent.plan || child.plan.is_empty() {
                meter.spend(1);
                continue;
            }
            let tolerance = -heat * (1.0 - rng.random::<f32>()).ln();
            let (mut gain, mut played) = (0.0, 0);
            let accepted = (first..count).chain(0..first).all(|scenario| {
                child.worths[scenario] = judge(&child.plan, &scenarios[scenario]);
                gain += child.worths[scenario] - parent.worths[scenario];
                played += 1;
                let allowance = slack * ((played * (count - played)) as f32 / count as f32).sqrt();
                gain + tolerance * played as f32 + allowance >= 0.0 && (gain != 0.0 || played < 4)
            });
            meter.spend(played);
            if accepted {
                std::mem::swap(&mut trials[index], &mut child);
                means[index] = trials[index].mean();
                if means[index] > best_mean {
                    best.clone_from(&trials[index].plan);
                    (best_mean, leader) = (means[index], index);
                }
            }
        }
        means[leader] = f32::MAX;
        trials[leader].plan = best;
        let mut order: Vec<usize> = (0..trials.len()).collect();
        order.sort_by(|&a, &b| means[b].total_cmp(&means[a]));
        self.plans = order.iter().map(|&index| std::mem::take(&mut trials[index].plan)).collect();
        let leads: Vec<f32> = scenarios
            .iter()
            .take(16)
            .map(|s| situation.play(s, self.plan(), |_| ()).lead(0.0))
            .collect();
        self.chance = leads.iter().filter(|&&lead| lead > 0.0).count() as f32 / leads.len() as f32;
        self.lead = leads.iter().sum::<f32>() / leads.len() as f32;
    }
}

/// What a finished game is worth. Pieces count most where they decide who wins.
fn worth(race: &Race) -> f32 {
    let close = 4.0_f32;
    race.lead(0.6_f32) + 0.5_f32 * race.lead(0.0).clamp(-close, close)
}
