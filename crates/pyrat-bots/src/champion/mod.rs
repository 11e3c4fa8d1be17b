//! The strongest player, and the plain tree search that it is measured against.

mod arms;
mod atlas;
mod belief;
mod budget;
mod course;
mod duelist;
mod guided;
mod mcts;
mod mimic;
mod mutation;
mod network;
mod pieces;
mod planner;
mod race;
mod scenario;
mod style;
mod survey;
#[cfg(test)]
mod tests;
mod tour;
mod training;
mod tree;

use std::collections::BTreeMap;

use atlas::{Atlas, Spot};
use belief::{Belief, Glimpse};
pub use budget::Budget;
use budget::Meter;
use course::Course;
use duelist::Duelist;
use game_core::{Bot, BotRng, Thought};
pub use mcts::Mcts;
use pieces::{Pieces, slot};
use planner::Planner;
use pyrat_rules::{Cell, Move, PyRat, View};
use race::Race;
use rand::RngExt;
use scenario::Situation;
use survey::Survey;
pub use training::Training;

/// The pieces of its plan that the bot shows to whoever is watching.
const PIECES_SHOWN: usize = 5;
/// Once it expects this lead, the bot spends only a share of its work.
const SAFE_LEAD: f32 = 7.0;
const SHARE_WHEN_SAFE: f32 = 0.25;

/// Learns from the others' moves how they choose their cheese, and searches for the best answer, in
/// a duel with the help of a neural network. Alone, it follows a near-shortest tour.
///
/// ```
/// use pyrat_bots::{Budget, Champion, GreedyEachTurn};
/// use pyrat_rules::{PyRat, Setup};
///
/// let game = PyRat::new(Setup::legacy().players(2))?;
/// let champion = Champion::new(Budget::Work(300));
/// let record = game_core::play(&game, 7, vec![Box::new(champion), Box::new(GreedyEachTurn)])?;
/// println!("{:?}", record.seats[0].outcome);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Champion {
    budget: Budget,
    survey: Survey,
    /// By seat.
    beliefs: BTreeMap<usize, Belief>,
    /// The search for a duel, and the one for any other game.
    duelist: Duelist,
    planner: Planner,
    /// When it plays alone, the pieces of its tour, the last first.
    tour: Vec<Cell>,
    course: Course,
    /// Where it last moved from.
    behind: Option<Spot>,
    /// The seat of its nearest rival.
    rival: Option<usize>,
    /// The lead that it expects.
    lead: f32,
    work_done: u64,
}

impl Champion {
    /// A player that thinks at most this much about each move.
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    /// How much of its [budget of work](Budget::Work) it has used, over all its moves. It uses less
    /// on a move that is clear.
    pub fn work_done(&self) -> u64 {
        self.work_done
    }

    /// The moves to the next piece of the tour, if it has one.
    fn follow_tour(&mut self, view: &View) -> Option<Vec<Move>> {
        while let Some(&piece) = self.tour.last() {
            if view.state().has_cheese(piece)
                && let Some(route) = view.maze().nearest(view.me().cell, |cell| cell == piece)
            {
                return Some(view.moves(&route).collect());
            }
            self.tour.pop();
        }
        None
    }

    /// The moves of the best plan, unless the atlas is not ready.
    fn think(&mut self, view: &View, mut meter: Meter, rng: &mut BotRng) -> Option<Vec<Move>> {
        if self.survey.renew(view) {
            (self.planner, self.behind) = Default::default();
            self.duelist.forget();
            self.beliefs.values_mut().for_each(Belief::change_atlas);
        }
        let (atlas, state) = (self.survey.finish(view, &meter)?, view.state());
        let (race, seats) = Race::new(atlas, view);
        let (here, left, turn) = (race.runners[0].spot, race.left, state.turn());
        for (runner, &seat) in race.runners.iter().zip(&seats).skip(1) {
            let player = &state.players()[seat];
            let glimpse = Glimpse { player, spot: runner.spot, rival: here, turn, left };
            self.beliefs.entry(seat).or_default().observe(atlas, &glimpse, &meter);
        }
        self.rival = seats.get(1).copied().filter(|_| !race.is_friend(1));

        let beliefs = seats[1..].iter().map(|seat| &self.beliefs[seat]).collect();
        let situation = Situation::new(atlas, race, beliefs);
        let behind = self.behind.replace(here).filter(|_| self.course.is_quiet(view));
        // The opening is always searched in full, since all later plans grow from it.
        if turn > 0 && !is_fork(atlas, here, left, behind) {
            meter.keep(0.0);
        }
        if turn > 0 && self.lead >= SAFE_LEAD {
            meter.keep(SHARE_WHEN_SAFE);
        }
        let allowed = meter.games();
        let may_search = !meter.is_spent() && !self.course.is_dithering(view);
        let plan = if race.count == 2 && self.rival.is_some() {
            self.duelist.tidy(&situation);
            if may_search || self.duelist.plan.is_empty() {
                self.duelist.improve(&situation, &mut meter, rng);
            }
            self.lead = self.duelist.lead;
            &self.duelist.plan
        } else {
            self.duelist.forget();
            self.planner.tidy(&situation);
            if may_search && !self.planner.plan().is_empty() {
                self.planner.improve(&situation, &mut meter, rng);
            }
            self.lead = self.planner.lead;
            self.planner.plan()
        };
        self.work_done += u64::from(allowed - meter.games());
        Some(atlas.moves(view, here, &plan[..plan.len().min(PIECES_SHOWN)]))
    }

    fn note(&self) -> String {
        let favourite = self.rival.and_then(|seat| self.beliefs.get(&seat)?.favourite());
        match favourite {
            Some((style, chance)) => format!(
                "believes its rival {style} ({:.0}% sure); expects a lead of {:.1}",
                100.0 * chance,
                self.lead
            ),
            None if self.tour.is_empty() => "collects the cheese around it".to_owned(),
            None => "follows a near-shortest tour".to_owned(),
        }
    }
}

impl Bot<PyRat> for Champion {
    fn prepare(&mut self, view: &View, rng: &mut BotRng) {
        let meter = Meter::for_preparation(self.budget);
        if view.state().players().len() == 1 {
            self.tour = tour::solo_tour(view, &meter, rng.random()).unwrap_or_default();
            self.tour.reverse();
        }
        if self.tour.is_empty() {
            self.think(view, meter, rng);
        }
    }

    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Move {
        let meter = Meter::for_move(self.budget);
        let moves = self.follow_tour(view).or_else(|| self.think(view, meter, rng));
        self.course.set(view, moves.unwrap_or_default())
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        self.course.explain(view, self.note())
    }
}

/// Whether cheese lies in more than one direction, not counting the way back to `behind`.
fn is_fork(atlas: &Atlas, here: Spot, left: Pieces, behind: Option<Spot>) -> bool {
    let signpost = atlas.at(here);
    let ways = left.and(signpost.reachable).iter().map(|piece| signpost.next[slot(piece)]);
    let mut ways = ways.filter(|&way| Some(way) != behind);
    ways.next().is_some_and(|first| ways.any(|way| way != first))
}
