//! A classic run of a Python file, which is the main program as it is in the contest.
//!
//! Each call of `play_game` starts `arena synchro classic --engine`, so the rules stay here. That
//! writes each view as a line of JSON among the run's console lines, and reads a line of JSON back.

use std::io;
use std::path::Path;

use arena_cli::{Error, HostArgs, print, read_text, warn};
use bot_host::Dialect;
use game_core::{Game, Status};
use serde_json::json;
use synchro_rules::{Generator, State, Synchro};

use super::seed::Seed;
use crate::dialect::{PYTHON, SynchroDialect};

const FILE_LIMIT_MB: u64 = 64;

/// Runs `file`. A seed or a number of games replaces the file's own.
pub(super) fn run(
    file: &Path,
    host: &HostArgs,
    seed: Option<&Seed>,
    games: Option<u32>,
    max_turns: u64,
) -> Result<(), Error> {
    read_text(file, FILE_LIMIT_MB)?;
    if host.prep_ms.or(host.turn_ms).is_some() || host.memory_mb.is_some() {
        warn("a classic run of a Python file has no limit on time or memory; `eval` has both");
    }
    let arguments = json!({
        "file": std::path::absolute(file).map_err(Error::input)?.to_string_lossy(),
        "seed": seed.map(Seed::to_string),
        "games": games,
        "max_turns": max_turns,
    });
    let status =
        host.host()?.run_python(PYTHON, "arena_classic", arguments).map_err(Error::input)?;
    match status.code() {
        Some(0) => Ok(()),
        Some(2) => Err(Error::input(format!("cannot run {}", file.display()))),
        _ => Err(Error::failure(format!("{} failed ({status})", file.display()))),
    }
}

/// Plays one game with the answers on standard input, whose end quits.
pub(super) fn serve(game: &Synchro, generator: Generator) -> Result<State, Error> {
    let mut state = State::new(generator);
    while game.status(&state) == Status::Playing {
        print(&SynchroDialect.view(&state.view()).to_string())?;
        let line = io::stdin().lines().next().transpose().map_err(Error::failure)?;
        let answer = line.map_or(Ok(json!("quit")), |line| serde_json::from_str(&line));
        let action = SynchroDialect.action(&state.view(), &answer.map_err(Error::input)?);
        state.play(action.map_err(Error::input)?);
    }
    Ok(state)
}
