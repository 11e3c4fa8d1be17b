use game_core::scene::{Scene, Stage};
use game_core::{Answer, Game, Metric, Outcome, SetupError, Status, Turn};

use crate::{Board, BoardError, Move, Seeds, Setup, State, View, generate, scene};

/// PyRat with its options checked: a source of boards, and a [`Game`].
#[derive(Clone, Debug)]
pub struct PyRat {
    setup: Setup,
}

impl PyRat {
    /// The game that `setup` describes.
    ///
    /// # Errors
    /// If a size, a percentage or a count is outside its limits.
    pub fn new(setup: Setup) -> Result<Self, BoardError> {
        setup.check()?;
        Ok(Self { setup })
    }

    /// Its options.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The board that the original makes from this seed: one number, or three [`Seeds`].
    ///
    /// # Errors
    /// If the cheese or the players do not fit in its maze.
    pub fn board(&self, seeds: impl Into<Seeds>) -> Result<Board, BoardError> {
        Board::new(&self.setup, generate::layout(&self.setup, seeds.into())?)
    }
}

impl Game for PyRat {
    const NAME: &'static str = "pyrat";
    const METRICS: &'static [Metric] = &[
        Metric::lower("turns"),
        Metric::higher("score"),
        Metric::lower("moves"),
        Metric::lower("miss"),
        Metric::lower("stucks"),
    ];

    type State = State;
    type View<'a> = View<'a>;
    type Action = Move;

    fn seats(&self) -> usize {
        self.setup.seats.len()
    }

    fn start(&self, seed: u64) -> Result<State, SetupError> {
        self.board(seed).map(State::new).map_err(SetupError::new)
    }

    fn has_one_board(&self) -> bool {
        self.setup.has_one_board()
    }

    fn status(&self, state: &State) -> Status {
        state.status()
    }

    fn has_stalled(&self, state: &State) -> bool {
        state.has_stalled()
    }

    fn asks(&self, state: &State, seat: usize) -> bool {
        !state.players()[seat].in_mud()
    }

    fn view<'a>(&'a self, state: &'a State, seat: usize) -> View<'a> {
        state.view(seat)
    }

    fn step(&self, state: &mut State, answers: &[Answer<Move>]) {
        state.step_with(|seat| answers.get(seat).copied().unwrap_or(Answer::NotAsked));
    }

    fn measure(&self, state: &State, seat: usize) -> Vec<f64> {
        let player = &state.players()[seat];
        let tally = player.tally;
        vec![
            state.turn().into(),
            player.score,
            tally.moves().into(),
            tally.misses().into(),
            tally.mud.into(),
        ]
    }

    fn outcome(&self, state: &State, seat: usize) -> Option<Outcome> {
        state.outcome(seat)
    }

    fn stage(&self, opening: &State) -> Stage {
        scene::stage(opening.board())
    }

    fn scene(&self, turn: &Turn<Self>, before: &Scene) -> Scene {
        scene::scene(turn.state, before)
    }

    fn describe(&self, action: &Move) -> String {
        scene::describe(*action)
    }
}
