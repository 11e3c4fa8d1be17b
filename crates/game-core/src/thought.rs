//! What a bot was thinking, for whoever is watching.

use serde::{Deserialize, Serialize};

use crate::scene::{Place, saturated};

/// A bot's account of one decision. Any part may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Thought {
    /// A few words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// The cells it means to pass through, each as a column and a row from the top left.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Place>,
    /// The names of the parts that make up a choice's value.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub criteria: Vec<String>,
    /// The actions it weighed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
}

/// One action that a bot weighed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The action, in words.
    pub name: String,
    /// Its value to the bot.
    pub value: f64,
    /// Each of the [criteria](Thought::criteria)'s share of that value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shares: Vec<f64>,
}

impl Thought {
    /// Adds a few words.
    #[must_use]
    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Adds a planned route, as pairs of a column and a row.
    #[must_use]
    pub fn route(self, cells: impl IntoIterator<Item = (usize, usize)>) -> Self {
        Self { route: cells.into_iter().map(|(x, y)| saturated(x, y)).collect(), ..self }
    }

    /// Names the parts of each choice's value.
    #[must_use]
    pub fn criteria(self, names: &[&str]) -> Self {
        Self { criteria: names.iter().map(|&name| name.to_owned()).collect(), ..self }
    }

    /// Adds an action that was weighed, with a share for each criterion if there are any.
    #[must_use]
    pub fn choice(mut self, name: impl Into<String>, value: f64, shares: &[f64]) -> Self {
        self.choices.push(Choice { name: name.into(), value, shares: shares.to_vec() });
        self
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_far_cell_stays_far() {
        assert_eq!(super::Thought::default().route([(65_537, 2)]).route, [[u16::MAX, 2]]);
    }
}
