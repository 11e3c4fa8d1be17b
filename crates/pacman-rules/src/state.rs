//! One moment of a game, and what each side sees of it.

use crate::java_random::JavaRandom;
use crate::{Board, Ending, Position};

pub(crate) const PACMAN_SEAT: usize = 0;
pub(crate) const GHOSTS_SEAT: usize = 1;

/// One moment of a game, with the parts that Pacman does not see.
#[derive(Clone, Debug)]
pub struct State {
    pub(crate) position: Position,
    pub(crate) ending: Option<Ending>,
    pub(crate) random: JavaRandom,
}

impl State {
    /// A game that goes on from `position`. Only a late bot's random move depends on `seed`.
    #[doc(hidden)] // For the Python package, and no part of our interface.
    pub fn resume(position: Position, seed: u64) -> Self {
        Self { position, ending: None, random: JavaRandom::new(seed) }
    }

    /// Where everyone stands, with the ghosts in order of their numbers.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the game ended, once it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}

/// What one side sees.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// The board.
    pub board: &'a Board,
    /// The ghost team gets its ghosts by number. Pacman gets them [sorted](Position::sorted).
    pub position: Position,
    pub(crate) platform_draws: bool,
}

impl<'a> View<'a> {
    /// A view of any position, for trying out a bot.
    pub fn new(board: &'a Board, position: Position) -> Self {
        Self { board, position, platform_draws: false }
    }
}
