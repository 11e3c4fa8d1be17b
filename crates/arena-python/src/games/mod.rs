//! What states and environments need of each game, beyond its rules.

mod pacman;
mod pyrat;
mod synchro;
mod tetris;

use arena_contest::{Error, GameOptions};
use game_core::{Game, Turn};
use replay_view::{Recorder, Replay};
use serde::de::DeserializeOwned;
use serde_json::Value;

/// One learner. A seat has one, but for Pacman's ghost team, which has one for each ghost.
#[derive(Clone, Copy)]
pub(crate) struct Agent {
    pub(crate) seat: usize,
    /// Which of its seat's agents it is.
    pub(crate) member: usize,
}

/// A game whose positions and actions can be written as numbers.
pub(crate) trait Encoded:
    Game<State: Send + Sync, Action: Send + Sync> + Send + Sized
{
    type Options: GameOptions<Game = Self> + clap::Args;

    /// How many agents share `seat`.
    fn members(&self, _state: &Self::State, _seat: usize) -> usize {
        1
    }

    /// The shape of an observation. It is the same on every board.
    fn shape(&self, state: &Self::State) -> Vec<usize>;

    /// Writes an observation, from 0 to 1, over zeros.
    fn observe(&self, state: &Self::State, agent: Agent, observation: &mut [f32]);

    /// How many actions an agent has.
    fn action_count(&self) -> usize;

    /// Writes 1 for each action worth trying, over zeros.
    fn mask(&self, state: &Self::State, agent: Agent, mask: &mut [i8]);

    /// A seat's action, from a number below [`action_count`](Self::action_count) for each member.
    fn action(&self, seat: usize, numbers: &[usize]) -> Self::Action;

    /// The sum of the rewards so far.
    fn total_reward(&self, state: &Self::State, seat: usize) -> f64;

    /// Each different move, as a bot would answer it.
    fn legal_answers(&self, state: &Self::State, seat: usize) -> Vec<Value>;

    /// The game and the state of which a bot was told this `board` and this `view`. What it was
    /// not told is drawn from `seed`.
    fn resume(self, board: &Value, view: &Value, seed: u64) -> Result<(Self, Self::State), Error>;

    /// The expected return of perfect play.
    fn optimum(&self, _observer: arena_contest::Observer) -> Result<f64, Error> {
        Err(Error::input(format!("{} has no known optimum; small Tetris boards do", Self::NAME)))
    }
}

/// Calls a function that is generic over the game, for the game of this name.
macro_rules! for_game {
    ($name:expr, $function:ident $arguments:tt) => {
        match $name.as_str() {
            "pyrat" => $function::<pyrat_rules::PyRat> $arguments,
            "tetris" => $function::<tetris_rules::Tetris> $arguments,
            "pacman" => $function::<pacman_rules::Pacman> $arguments,
            "synchro" => $function::<synchro_rules::Synchro> $arguments,
            other => Err(Error::unknown("game", other, ["pyrat", "tetris", "pacman", "synchro"])),
        }
    };
}
pub(crate) use for_game;

/// A replay of this one position, which is what the viewers draw.
pub(crate) fn picture<G: Game>(game: &G, state: &G::State) -> Replay {
    let names = (0..game.seats()).map(|seat| format!("seat {seat}")).collect();
    let mut recorder = Recorder::new(game, None, names);
    recorder.watch(&Turn::new(0, &[], state));
    recorder.replay().clone()
}

/// Reads a bot's `board` or `view`.
fn read<T: DeserializeOwned>(json: &Value) -> Result<T, Error> {
    T::deserialize(json)
        .map_err(|cause| Error::input(format!("this is no board and view: {cause}")))
}
