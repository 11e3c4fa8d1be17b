//! What a report needs besides results. A journal keeps it in its header.

use match_runner::NotLoaded;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Notes {
    /// The `BOT` argument for each entrant.
    pub(crate) bots: Vec<String>,
    /// The options with which `play` repeats a game, quoted for a shell, if a command ran the series.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) options: Option<String>,
    pub(crate) not_loaded: Vec<NotLoaded>,
    /// What was noticed about the entrants, in sentences.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) caveats: Vec<String>,
    /// Whether `play` follows the program's name directly, with no game's name between.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) top_level: bool,
}
