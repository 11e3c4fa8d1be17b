use std::sync::Arc;

use game_core::{Bot, BotRng};
use tetris_rules::{Action, Tetris, View};

use super::skyline::Skyline;
use super::{Error, Model, Solution};

/// A way to play a solved model, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The model's best action, with the course's mark, which outlives the hole that set it.
    Original,
    /// The model's best action, with the mark of the holes that are really there.
    FreshMark,
    /// Tries each move on the real board, and adds its lines to the model's value of the result.
    Lookahead,
}

/// Plays a [`Solution`]. It gives up on a board that the model cannot describe.
#[derive(Clone, Debug)]
pub struct Player {
    solution: Arc<Solution>,
    style: Style,
}

impl Player {
    /// A player of this style. Many may share one solution.
    pub const fn new(solution: Arc<Solution>, style: Style) -> Self {
        Self { solution, style }
    }
}

impl Bot<Tetris> for Player {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Option<Action> {
        let (solution, size) = (&*self.solution, self.solution.model().size());
        let mark = if self.style == Style::Original { view.mark } else { view.board.hole_mark() };
        let skyline = Skyline::of_board(size, view.board, mark)?;
        match self.style {
            Style::Original | Style::FreshMark => solution.best_in_model(skyline, view.piece),
            Style::Lookahead => solution.best(view.piece, |action| {
                let mut board = *view.board;
                let lines = board.place(view.piece, action)?.lines;
                let next = Skyline::of_board(size, &board, board.hole_mark());
                Some(f64::from(lines) + next.map_or(0.0, |next| solution.future(next)))
            }),
        }
    }
}

/// Plays any policy in the course's form. Clones share the table.
#[derive(Clone, Debug)]
pub struct PolicyTable {
    model: Model,
    actions: Arc<[Option<Action>]>,
}

impl PolicyTable {
    /// From an action index for each state. A negative entry gives up.
    ///
    /// # Errors
    /// If the length is not the model's number of states, or an entry is too large for an action.
    pub fn new<T: Copy + Into<i64>>(model: Model, entries: &[T]) -> Result<Self, Error> {
        if entries.len() != model.states() {
            return Err(Error::Length { given: entries.len(), needed: model.states() });
        }
        let last = model.actions() - 1;
        let action = |(state, &entry): (usize, &T)| match entry.into() {
            ..0 => Ok(None),
            action if action > last as i64 => Err(Error::Action { state, action, last }),
            action => Ok(Action::from_index(action as usize, model.size())),
        };
        Ok(Self {
            model,
            actions: entries.iter().enumerate().map(action).collect::<Result<_, _>>()?,
        })
    }
}

impl Bot<Tetris> for PolicyTable {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Option<Action> {
        self.actions[self.model.state_index(view.board, view.mark, view.piece)?]
    }
}
