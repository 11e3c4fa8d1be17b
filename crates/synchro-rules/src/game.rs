use game_core::scene::{Scene, Stage};
use game_core::{Answer, Game, Metric, SetupError, Status, Turn};

use crate::{Action, Generator, State, View, scene};

/// The rules, with a limit on a game's length.
///
/// A board's seed is the generator's state, modulo 2³². The metric `score` is a game's
/// [points](State::points), so it is never negative and giving up earns nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Synchro {
    max_turns: u64,
}

impl Synchro {
    /// The default limit, long after the last chance of a point.
    pub const DEFAULT_MAX_TURNS: u64 = 10_000;

    /// Games that are cut short after `max_turns`. A [pass](Action::Pass) or a fault counts towards
    /// the limit, though not against the score, so that every game ends.
    pub const fn new(max_turns: u64) -> Self {
        Self { max_turns }
    }
}

impl Default for Synchro {
    fn default() -> Self {
        Self::new(Self::DEFAULT_MAX_TURNS)
    }
}

impl Game for Synchro {
    const NAME: &'static str = "synchro";
    const METRICS: &'static [Metric] =
        &[Metric::higher("score"), Metric::lower("turns"), Metric::lower("damage")];

    type State = State;
    type View<'a> = View<'a>;
    type Action = Action;

    fn seats(&self) -> usize {
        1
    }

    fn start(&self, seed: u64) -> Result<State, SetupError> {
        Ok(State::new(Generator::new(seed as u32)))
    }

    fn status(&self, state: &State) -> Status {
        if state.is_over() {
            Status::Over
        } else if state.answers() >= self.max_turns {
            Status::Cut
        } else {
            Status::Playing
        }
    }

    fn view<'a>(&'a self, state: &'a State, _seat: usize) -> View<'a> {
        state.view()
    }

    fn step(&self, state: &mut State, answers: &[Answer<Action>]) {
        state.play(if let [Answer::Action(action)] = *answers { action } else { Action::Pass });
    }

    fn measure(&self, state: &State, _seat: usize) -> Vec<f64> {
        vec![state.points() as f64, state.turns() as f64, state.damage() as f64]
    }

    fn stage(&self, opening: &State) -> Stage {
        scene::stage(&opening.position().board)
    }

    fn scene(&self, turn: &Turn<Self>, before: &Scene) -> Scene {
        scene::scene(turn.state, before)
    }

    fn describe(&self, action: &Action) -> String {
        action.to_string()
    }
}
