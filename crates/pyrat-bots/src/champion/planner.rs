//! The search for an order of the cheese that does well in many scenarios. It serves teams and
//! crowds, which the network does not know.

use game_core::BotRng;
use rand::RngExt;

use super::budget::Meter;
use super::mutation::{mutate, restart};
use super::pieces::Piece;
use super::scenario::{Scenario, Situation};

/// The plans that are annealed side by side. The worst is replaced at each search.
const PLANS: usize = 4;
/// The share of the changes that go to the best plan, on top of its fair share.
const FAVOUR: f32 = 0.4;
/// The mean loss of worth that annealing accepts.
const TEMPERATURE: f32 = 0.1;
/// What another plan must gain to replace the one being followed, since chance flatters the best of
/// many.
const INERTIA: f32 = 0.3;
/// How far a changed plan may fall behind before it has met every scenario.
const PATIENCE: f32 = 1.5;
/// A change that makes no difference in this many scenarios is dropped.
const IDLE_SCENARIOS: usize = 4;
/// The scenarios from which the lead is forecast.
const FORECASTS: usize = 16;

/// A few plans, kept from turn to turn, the best first.
#[derive(Clone, Debug, Default)]
pub(super) struct Planner {
    plans: [Vec<Piece>; PLANS],
    /// The best plan's mean expected lead.
    pub(super) lead: f32,
}

/// A plan, and its worth in each scenario.
#[derive(Clone)]
struct Trial {
    plan: Vec<Piece>,
    worths: Vec<f32>,
}

impl Planner {
    pub(super) fn plan(&self) -> &[Piece] {
        &self.plans[0]
    }

    /// Drops the pieces that are gone or out of reach, and gives an empty plan a start.
    pub(super) fn tidy(&mut self, situation: &Situation) {
        let (atlas, spot) = (situation.atlas, situation.race.runners[0].spot);
        let among = situation.race.left.and(atlas.at(spot).reachable);
        for plan in &mut self.plans {
            plan.retain(|&piece| among.contains(piece));
            if plan.is_empty() {
                plan.extend(atlas.nearest(spot, among));
            }
        }
    }

    /// Anneals the plans against fresh scenarios, until the meter is spent.
    pub(super) fn improve(&mut self, situation: &Situation, meter: &mut Meter, rng: &mut BotRng) {
        // A larger budget goes half to more scenarios, and half to more changes.
        let count = (((meter.games() as f32).sqrt() * 1.5) as usize).clamp(4, 1024);
        let scenarios: Vec<_> = situation.scenarios(rng).take(count).collect();
        self.plans[PLANS - 1] = restart(situation, &scenarios[0], rng);
        let mut trials = Vec::new();
        for plan in &self.plans {
            if meter.is_late() {
                return;
            }
            let worths = scenarios.iter().map(|scenario| situation.worth(scenario, plan)).collect();
            trials.push(Trial { plan: plan.clone(), worths });
            meter.spend(count);
        }

        // Each plan's best version so far, and its mean worth.
        let mut records: [_; PLANS] = std::array::from_fn(|index| trials[index].record());
        records[0].0 += INERTIA;
        let mut child = trials[0].clone();
        while !meter.is_spent() {
            let leader = (0..PLANS).max_by(|&a, &b| records[a].0.total_cmp(&records[b].0));
            let favoured = leader.filter(|_| rng.random::<f32>() < FAVOUR);
            let index = favoured.unwrap_or_else(|| rng.random_range(0..PLANS));
            if child.challenge(&trials[index], situation, &scenarios, meter, rng) {
                std::mem::swap(&mut trials[index], &mut child);
                let record = trials[index].record();
                if record.0 > records[index].0 {
                    records[index] = record;
                }
            }
        }
        records.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.plans = records.map(|(_, plan)| plan);
        self.forecast(situation, &scenarios[..count.min(FORECASTS)]);
    }

    fn forecast(&mut self, situation: &Situation, scenarios: &[Scenario]) {
        let lead = |scenario| situation.play(scenario, self.plan(), |_| ()).lead(0.0);
        let leads: Vec<f32> = scenarios.iter().map(lead).collect();
        self.lead = mean(&leads);
    }
}

impl Trial {
    fn record(&self) -> (f32, Vec<Piece>) {
        (mean(&self.worths), self.plan.clone())
    }

    /// Becomes a changed copy of `parent`, and says whether that should replace it. Most changes
    /// are bad, and are dropped after a few scenarios.
    fn challenge(
        &mut self,
        parent: &Self,
        situation: &Situation,
        scenarios: &[Scenario],
        meter: &mut Meter,
        rng: &mut BotRng,
    ) -> bool {
        let (count, first) = (scenarios.len(), rng.random_range(0..scenarios.len()));
        self.plan.clone_from(&parent.plan);
        mutate(&mut self.plan, situation, &scenarios[first], rng);
        if self.plan == parent.plan || self.plan.is_empty() {
            meter.spend(1);
            return false;
        }
        let tolerance = -TEMPERATURE * (1.0 - rng.random::<f32>()).ln();
        let (mut gain, mut played) = (0.0, 0);
        let accepted = (first..count).chain(0..first).all(|scenario| {
            self.worths[scenario] = situation.worth(&scenarios[scenario], &self.plan);
            gain += self.worths[scenario] - parent.worths[scenario];
            played += 1;
            let doubt = PATIENCE * ((played * (count - played)) as f32 / count as f32).sqrt();
            let idle = gain == 0.0 && played >= IDLE_SCENARIOS;
            gain + tolerance * played as f32 + doubt >= 0.0 && !idle
        });
        meter.spend(played);
        accepted
    }
}

fn mean(values: &[f32]) -> f32 {
    values.iter().sum::<f32>() / values.len() as f32
}
