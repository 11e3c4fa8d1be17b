use game_core::{Bot, BotRng};
use rand::RngExt;

use crate::{Action, Tetris, View};

/// A bot that draws each action uniformly. Rotations that give the same shape count separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Random {
    /// From the actions that fit between the walls.
    #[default]
    Legal,
    /// From all actions, as in the course, so that most games end on an illegal one.
    All,
}

impl Bot<Tetris> for Random {
    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Option<Action> {
        let width = view.board.width();
        match self {
            Self::Legal => {
                let mut actions = view.piece.legal_actions(width);
                actions.nth(rng.random_range(0..actions.clone().count()))
            }
            Self::All => Action::from_index(rng.random_range(0..4 * width), width),
        }
    }
}
