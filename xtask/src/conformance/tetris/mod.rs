//! Tetris: real moves, and transitions of the course's simplified model.

mod moves;
mod transitions;

use anyhow::Result;
use serde_json::Value;

pub(super) fn check(line: &str) -> Result<()> {
    let is_move = serde_json::from_str::<Value>(line)?.get("board").is_some();
    if is_move { moves::check(line) } else { transitions::check(line) }
}
