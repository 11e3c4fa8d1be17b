//! The messages, one JSON object a line.

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The version of the protocol. Keys may be added without changing it.
pub const PROTOCOL_VERSION: u32 = 1;
/// The longest line that a bot may answer with.
pub(crate) const LONGEST_LINE: usize = 1 << 20;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Request<'a> {
    Hello {
        protocol: &'static str,
        version: u32,
        game: &'a str,
        seed: u32,
        /// Asks our own Python server to report the files that its player uses.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        watch_files: bool,
    },
    Start {
        prep_ms: u128,
        turn_ms: u128,
        explain: bool,
        board: Value,
        view: Value,
    },
    Turn {
        view: Value,
    },
    End {
        view: Value,
    },
}

#[derive(Serialize)]
pub(crate) struct Numbered<'a> {
    pub(crate) id: u64,
    #[serde(flatten)]
    pub(crate) request: Request<'a>,
}

/// The answer to any request. Unknown keys are ignored.
#[derive(Debug, Deserialize)]
pub(crate) struct Reply {
    pub(crate) id: u64,
    /// What went wrong, such as a traceback.
    pub(crate) error: Option<String>,
    /// With an `error`: whether the bot is out of this game.
    #[serde(default)]
    pub(crate) out: bool,
    #[serde(default)]
    pub(crate) action: Value,
    #[serde(default)]
    pub(crate) thought: Value,
    /// After `hello`: whether the process takes another game after this one.
    #[serde(default)]
    pub(crate) again: bool,
    /// After `hello`: the process that chooses the actions, which saves looking for it.
    pub(crate) pid: Option<u32>,
    /// After `hello`: what a Python adapter found in the file.
    #[serde(default)]
    pub(crate) found: Value,
    /// In a line that answers nothing: a use of a file, from our own Python server.
    pub(crate) access: Option<Value>,
    /// Likewise: a use of the console.
    pub(crate) console: Option<Value>,
    /// After `hello`, from our own Python server: each parameter's default, as Python writes it.
    #[serde(default)]
    pub(crate) defaults: Value,
}
