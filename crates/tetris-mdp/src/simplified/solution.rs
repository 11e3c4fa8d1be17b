use serde::{Deserialize, Serialize};
use tetris_rules::{Action, Piece};

use super::skyline::Skyline;
use super::{Error, Model};

/// Actions whose values are closer than this are equal: the difference is the solver's noise.
const TIE: f64 = 1e-9;

/// The part of a [`Solution`] that is worth storing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Values {
    /// The discount they were found for.
    pub discount: f64,
    /// How many sweeps it took, each over the states of one mark.
    pub sweeps: u32,
    /// The value of each afterstate: the mean, over the next piece, of the states' values.
    pub after: Vec<f64>,
}

/// A solved [`Model`]. It keeps the afterstates' values, and works out actions when asked.
///
/// To store it, serialise [`values`](Self::values) and note the model's size and piece set.
/// [`from_values`](Self::from_values) gives the same solution back, with no solving.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    model: Model,
    values: Values,
}

impl Solution {
    /// Restores a solution.
    ///
    /// # Errors
    /// If the values are too few or too many for the model, or a number is out of range.
    pub fn from_values(model: Model, values: Values) -> Result<Self, Error> {
        if values.after.len() != model.afterstates() {
            return Err(Error::Length { given: values.after.len(), needed: model.afterstates() });
        }
        if !(0.0..=1.0).contains(&values.discount) {
            return Err(finite_mdp::SolveError::Discount(values.discount).into());
        }
        match values.after.iter().find(|value| !(0.0..f64::INFINITY).contains(*value)) {
            Some(&value) => Err(Error::Value(value)),
            None => Ok(Self { model, values }),
        }
    }

    /// The model that was solved.
    pub const fn model(&self) -> Model {
        self.model
    }

    /// The afterstates' values, with the discount.
    pub const fn values(&self) -> &Values {
        &self.values
    }

    /// The number of states.
    pub const fn states(&self) -> usize {
        self.model.states()
    }

    /// How many sweeps it took, each over the states of one mark.
    pub const fn sweeps(&self) -> usize {
        self.values.sweeps as usize
    }

    /// The value of the empty board, before the first piece is drawn.
    pub fn value(&self) -> f64 {
        self.values.after[0]
    }

    /// The best action of a state, the lowest among equals. `None` if no action has a successor, or
    /// there is no such state.
    pub fn action(&self, state: usize) -> Option<Action> {
        let (skyline, piece) = self.model.position(state)?;
        self.best_in_model(skyline, piece)
    }

    /// The policy in the course's form: an action index for each state, or -1 to give up.
    pub fn policy(&self) -> Vec<i8> {
        let index = |action: Action| action.index(self.model.size()) as i8;
        (0..self.states()).map(|state| self.action(state).map_or(-1, index)).collect()
    }

    pub(super) fn best_in_model(&self, skyline: Skyline, piece: Piece) -> Option<Action> {
        self.best(piece, |action| self.value_in_model(skyline, piece, action))
    }

    pub(super) fn value_in_model(
        &self,
        skyline: Skyline,
        piece: Piece,
        action: Action,
    ) -> Option<f64> {
        let (next, lines) = skyline.place(piece, action)?;
        Some(f64::from(lines) + self.future(next))
    }

    /// The discounted value of an afterstate.
    pub(super) fn future(&self, skyline: Skyline) -> f64 {
        self.values.discount * self.values.after[skyline.index()]
    }

    /// The first of the actions to which `value` gives most.
    pub(super) fn best(
        &self,
        piece: Piece,
        value: impl Fn(Action) -> Option<f64>,
    ) -> Option<Action> {
        let actions = piece.distinct_actions(self.model.size());
        let valued = actions.filter_map(|action| Some((action, value(action)?)));
        let best = valued.reduce(|best, next| if next.1 > best.1 + TIE { next } else { best });
        best.map(|(action, _)| action)
    }
}
