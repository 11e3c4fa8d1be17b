//! The plain tree search, as a player.

use game_core::{Bot, BotRng, Thought};
use pyrat_rules::{Move, PyRat, View};

use super::budget::{Budget, Meter};
use super::course::Course;
use super::pieces::Piece;
use super::race::Race;
use super::survey::Survey;
use super::tree;

/// Monte Carlo tree search over which cheese each player goes to next. It grows a new tree on every
/// turn, and learns nothing about its rival.
#[derive(Clone, Debug, Default)]
pub struct Mcts {
    budget: Budget,
    survey: Survey,
    /// Its target, and the value of going there.
    choice: Option<(Piece, f32)>,
    course: Course,
}

impl Mcts {
    /// A player that thinks this much about each move.
    pub fn new(budget: Budget) -> Self {
        Self { budget, ..Self::default() }
    }

    fn think(&mut self, view: &View, mut meter: Meter, rng: &mut BotRng) -> Option<Vec<Move>> {
        if self.survey.renew(view) {
            self.choice = None;
        }
        let atlas = self.survey.finish(view, &meter)?;
        let (mut race, _) = Race::new(atlas, view);
        let spot = race.runners[0].spot;
        let open = race.left.and(atlas.at(spot).reachable);
        self.choice = self.choice.filter(|&(piece, _)| open.contains(piece));
        if self.choice.is_none() || !self.course.is_dithering(view) {
            race.aim(atlas, 0, self.choice.map(|(piece, _)| piece));
            self.choice = tree::search(atlas, race, &mut meter, rng);
        }
        Some(atlas.moves(view, spot, &[self.choice?.0]))
    }
}

impl Bot<PyRat> for Mcts {
    fn prepare(&mut self, view: &View, _rng: &mut BotRng) {
        let meter = Meter::for_preparation(self.budget);
        self.survey.renew(view);
        self.survey.finish(view, &meter);
    }

    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Move {
        let moves = self.think(view, Meter::for_move(self.budget), rng);
        self.course.set(view, moves.unwrap_or_default())
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        let note = self.choice.map(|(_, value)| format!("rates its position {value:.2} out of 1"));
        self.course.explain(view, note.unwrap_or_default())
    }
}
