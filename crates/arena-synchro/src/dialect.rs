//! Synchro-donjon in the protocol for outside bots, with the contest's own numbers.

use bot_host::{Clocks, Dialect, Late, PythonModules};
use serde_json::{Value, json};
use synchro_rules::{Action, EXITS, HEIGHT, Synchro, View, WIDTH};

pub(crate) const PYTHON: PythonModules = &[
    ("arena_adapter.py", include_str!("../python/arena_adapter.py")),
    ("arena_classic.py", include_str!("../python/arena_classic.py")),
    ("polycal4.py", include_str!("../python/polycal4.py")),
    ("synchrod.py", include_str!("../python/synchrod.py")),
];

pub(crate) struct SynchroDialect;

impl Dialect<Synchro> for SynchroDialect {
    fn board(&self, _view: &View) -> Value {
        json!({ "width": WIDTH, "height": HEIGHT, "exits": EXITS })
    }

    fn view(&self, view: &View) -> Value {
        json!({
            "cells": view.position.board.codes().as_slice(),
            "players": view.position.players.map(|cell| cell.map_or(-1, i32::from)),
            "events": view.events.iter().map(|event| event.code()).collect::<Vec<_>>(),
            "moves": Action::USUAL.map(|action| action.to_string()),
        })
    }

    fn action(&self, _view: &View, answer: &Value) -> Result<Action, String> {
        let mut actions =
            Action::USUAL.into_iter().chain([Action::Stay, Action::Pass, Action::Quit]);
        let action = match answer {
            Value::String(name) => actions.find(|action| action.to_string() == *name),
            _ => answer.as_i64().map(|code| Action::from_code(Some(code))),
        };
        action.ok_or_else(|| {
            "expected up, right, down, left, attack, stay, pass or quit, or the contest's number".to_owned()
        })
    }

    /// The contest has no clock. These limits only stop a bot that hangs, and leave time to plan.
    fn clocks(&self) -> Clocks {
        Clocks::from_millis(10_000, 10_000, Late::Dropped)
    }

    fn python(&self) -> Option<PythonModules> {
        Some(PYTHON)
    }
}

#[cfg(test)]
mod tests {
    use synchro_rules::{Generator, State};

    use super::*;

    #[test]
    fn a_mangled_answer_is_refused_or_played() {
        let opening = State::new(Generator::CONTEST);
        mangle::fuzz(&[r#""attack""#, r#""pass""#, "11", "-7"], 3000, |bytes| {
            let Ok(answer) = serde_json::from_slice(bytes) else { return false };
            let Ok(action) = SynchroDialect.action(&opening.view(), &answer) else { return false };
            let mut state = opening.clone();
            state.play(action);
            assert_eq!(state.turns() == 0, answer == "pass" || answer == 15);
            true
        });
    }
}
