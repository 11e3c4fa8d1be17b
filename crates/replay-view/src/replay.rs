//! A whole game, as the changes from one scene to the next.

use std::collections::BTreeSet;

use game_core::scene::{Item, Scene, Spot, Stage};
use game_core::{Outcome, Thought};
use serde::{Deserialize, Serialize};

/// A game that can be shown again without its bots or its rules.
///
/// `to_string` gives the text of its file, and `parse` reads one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// What is known before the first turn.
    pub header: Header,
    /// The position after [`first_turn`](Header::first_turn), and then one frame a turn.
    pub frames: Vec<Frame>,
    /// How it ended; `None` while it goes on.
    pub ending: Option<Ending>,
}

/// What is known before the first turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    /// The game's name.
    pub game: String,
    /// The board's seed, if it is known.
    pub seed: Option<u64>,
    /// The bot in each seat.
    pub bots: Vec<String>,
    /// How many turns were played before the first frame: 0, unless the game was too long to keep.
    #[serde(default)]
    pub first_turn: u64,
    /// The board.
    pub stage: Stage,
    /// The bot whose [`Advice`] the frames hold, if one was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub advisor: Option<String>,
}

/// One turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Frame {
    /// What each seat did, in words: an action, a kind of fault, or nothing if it was not asked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub actions: Vec<String>,
    /// Why, from the position before this turn. Empty if no seat says.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub thoughts: Vec<Option<Thought>>,
    /// Where the actors are afterwards.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spots: Vec<Option<Spot>>,
    /// The items that went.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub removed: Vec<Item>,
    /// The items that came.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub added: Vec<Item>,
    /// The counters afterwards. Empty if none changed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<f64>,
    /// What happened, if it is worth a few words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub caption: String,
    /// Where the advisor would have chosen otherwise, from the position before this turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<Advice>,
}

/// What an advisor would have done in place of one seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Advice {
    /// The seat.
    pub seat: usize,
    /// The action, in words.
    pub action: String,
    /// Where that action would have put a piece.
    pub spots: Vec<Spot>,
}

impl Frame {
    /// The change from one scene to the next.
    pub(crate) fn between(before: &Scene, after: &Scene) -> Self {
        let [old, new] =
            [before, after].map(|scene| scene.items.iter().copied().collect::<BTreeSet<_>>());
        Self {
            spots: after.spots.clone(),
            removed: old.difference(&new).copied().collect(),
            added: new.difference(&old).copied().collect(),
            scores: if before.scores == after.scores { Vec::new() } else { after.scores.clone() },
            caption: after.caption.clone(),
            ..Self::default()
        }
    }

    /// Turns the scene before this frame into the one after it.
    pub fn apply(&self, scene: &mut Scene) {
        if !self.removed.is_empty() {
            let removed: BTreeSet<&Item> = self.removed.iter().collect();
            scene.items.retain(|item| !removed.contains(item));
        }
        scene.items.extend(&self.added);
        scene.spots.clone_from(&self.spots);
        scene.caption.clone_from(&self.caption);
        if !self.scores.is_empty() {
            scene.scores.clone_from(&self.scores);
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ending {
    /// How many turns were played. The last frame shows the last of them.
    pub turns: u64,
    /// Whether it was stopped at a limit on its length.
    pub cut: bool,
    /// Whether it was cut because nobody moved any more.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stalled: bool,
    /// The names of the game's metrics.
    pub metrics: Vec<String>,
    /// For each seat, the value of each metric.
    pub values: Vec<Vec<f64>>,
    /// For each seat, its result against its rivals, if it had any.
    pub outcomes: Vec<Option<Outcome>>,
}
