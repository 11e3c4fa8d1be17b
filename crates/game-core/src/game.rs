use std::error::Error;

use crate::scene::{Place, Scene, Stage};
use crate::{Fault, Outcome, Thought};

/// The rules of a game, with its options.
///
/// Each turn, the seats that the rules [ask](Game::asks) answer from the same state, and
/// [`step`](Game::step) applies the answers together. That one loop covers the usual kinds of game:
///
/// - a solo game has one seat, and an alternating game asks one seat a turn;
/// - teammates are seats that share an [`outcome`](Game::outcome);
/// - unlike sides get different [views](Game::view), and their actions are variants of one enum;
/// - chance is a generator inside the state, which no view shows.
pub trait Game: Sync + 'static {
    /// The name on the command line and in files.
    const NAME: &'static str;
    /// What is measured for each seat when a game ends. The first ranks bots that play alone.
    const METRICS: &'static [Metric];

    /// One moment of one game, hidden parts included.
    type State: Clone;
    /// What one seat may know of a state.
    type View<'a>;
    /// One seat's decision for one turn.
    type Action: Clone;

    /// How many bots take part.
    fn seats(&self) -> usize;

    /// The opening state of the board with this seed.
    ///
    /// # Errors
    /// If the options allow no such board.
    fn start(&self, seed: u64) -> Result<Self::State, SetupError>;

    /// Whether every seed gives the same opening, as a maze from a file may. A report then says so.
    fn has_one_board(&self) -> bool {
        false
    }

    /// Whether the game goes on.
    fn status(&self, state: &Self::State) -> Status;

    /// Whether a game that was [cut](Status::Cut) was stopped because nobody moved any more.
    fn has_stalled(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether `seat` has a decision to make this turn.
    fn asks(&self, _state: &Self::State, _seat: usize) -> bool {
        true
    }

    /// What `seat` sees.
    fn view<'a>(&'a self, state: &'a Self::State, seat: usize) -> Self::View<'a>;

    /// Whether `seat` may answer `action`. Any other answer becomes [`Fault::Illegal`].
    fn allows(&self, _state: &Self::State, _seat: usize, _action: &Self::Action) -> bool {
        true
    }

    /// Plays one turn, given one answer a seat. The rules decide what a fault costs.
    fn step(&self, state: &mut Self::State, answers: &[Answer<Self::Action>]);

    /// The value of each of [`METRICS`](Game::METRICS) for `seat`. Each must be finite.
    fn measure(&self, state: &Self::State, seat: usize) -> Vec<f64>;

    /// How a finished game ended for `seat`, if it had a rival.
    fn outcome(&self, _state: &Self::State, _seat: usize) -> Option<Outcome> {
        None
    }

    /// The board, for drawing. A game that describes this and its scenes gets replays and viewers.
    fn stage(&self, _opening: &Self::State) -> Stage {
        Stage::default()
    }

    /// The position after a turn, for drawing. `before` is the last scene, or empty at the opening.
    fn scene(&self, _turn: &Turn<Self>, _before: &Scene) -> Scene
    where
        Self: Sized,
    {
        Scene::default()
    }

    /// The cells that an action would fill, for drawing, in a game that has no actors to move.
    fn action_cells(&self, _state: &Self::State, _action: &Self::Action) -> Vec<Place> {
        Vec::new()
    }

    /// An action in a word or two.
    fn describe(&self, _action: &Self::Action) -> String {
        String::new()
    }
}

/// A turn that has just been played. The opening is turn 0, which has no answers.
#[non_exhaustive]
pub struct Turn<'a, G: Game> {
    /// How many turns have been played.
    pub number: u64,
    /// What each seat answered.
    pub answers: &'a [Answer<G::Action>],
    /// Why, for each seat that says so.
    pub thoughts: &'a [Option<Thought>],
    /// The state that resulted.
    pub state: &'a G::State,
}

impl<'a, G: Game> Turn<'a, G> {
    /// A turn that was played without a referee, for drawing.
    pub fn new(number: u64, answers: &'a [Answer<G::Action>], state: &'a G::State) -> Self {
        Self { number, answers, thoughts: &[], state }
    }
}

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// There is another turn to play.
    Playing,
    /// The game came to its natural end.
    Over,
    /// The game was stopped at a limit on its length.
    Cut,
}

/// What came from one seat in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer<A> {
    /// The seat's decision.
    Action(A),
    /// The seat had no decision to make.
    NotAsked,
    /// The seat was asked and gave nothing usable.
    Fault(Fault),
}

/// A number measured at the end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metric {
    /// The name in reports.
    pub name: &'static str,
    /// Which way is better.
    pub better: Better,
}

/// Which values of a [`Metric`] a bot aims for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Better {
    /// More is better.
    Higher,
    /// Less is better.
    Lower,
}

impl Metric {
    /// A metric of which more is better.
    pub const fn higher(name: &'static str) -> Self {
        Self { name, better: Better::Higher }
    }

    /// A metric of which less is better.
    pub const fn lower(name: &'static str) -> Self {
        Self { name, better: Better::Lower }
    }
}

/// Why a game could not start.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct SetupError(Box<dyn Error + Send + Sync>);

impl SetupError {
    /// Wraps a game's own error, or a message.
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }
}
