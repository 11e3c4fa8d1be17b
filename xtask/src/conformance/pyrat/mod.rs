//! A PyRat trace is checked twice: as a board to generate, and as a game to play.

mod generation;
mod play;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use pyrat_rules::{Cell, Setup};
use serde::Deserialize;
use serde_json::Value;

pub(super) fn check(line: &str) -> Result<()> {
    let trace: Trace = serde_json::from_str(line)?;
    generation::check(&trace).with_context(|| format!("generating {}", trace.id))?;
    play::check(&trace).with_context(|| format!("playing {}", trace.id))
}

#[derive(Deserialize)]
struct Trace {
    rules: RuleSet,
    id: String,
    config: Option<Value>,
    maze_file: Option<String>,
    width: usize,
    height: usize,
    edges: Vec<(usize, usize, u32)>,
    order: Vec<Vec<usize>>,
    cheese: Vec<usize>,
    players: Vec<TracedPlayer>,
    max_turns: Option<u32>,
    opening: Option<Pickup>,
    turns: Vec<Turn>,
    end: Option<String>,
    team_scores: Option<BTreeMap<String, f64>>,
    stats: Value,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RuleSet {
    Current,
    Legacy,
}

#[derive(Deserialize)]
struct TracedPlayer {
    name: String,
    start: usize,
    present: Option<bool>,
    team: Option<String>,
    asked: Option<Value>,
}

#[derive(Deserialize)]
struct Turn {
    #[serde(rename = "a")]
    answers: Vec<Option<String>>,
    #[serde(rename = "p")]
    cells: Vec<usize>,
    #[serde(rename = "m")]
    waits: Vec<u32>,
    #[serde(rename = "t")]
    targets: Option<Vec<Option<usize>>>,
    #[serde(flatten)]
    pickup: Pickup,
}

#[derive(Deserialize)]
struct Pickup {
    #[serde(rename = "s")]
    scores: Vec<f64>,
    #[serde(rename = "e")]
    eaten: Vec<usize>,
}

impl Trace {
    fn setup(&self, players: usize) -> Setup {
        match self.rules {
            RuleSet::Current => Setup::current().players(players),
            RuleSet::Legacy => Setup::legacy().players(players),
        }
    }

    /// The trace's number for a cell. Legacy traces count rows from the bottom.
    fn number(&self, cell: Cell) -> usize {
        let (row, column) = (cell.index() / self.width, cell.index() % self.width);
        match self.rules {
            RuleSet::Current => cell.index(),
            RuleSet::Legacy => (self.height - 1 - row) * self.width + column,
        }
    }

    /// Flipping the rows is its own inverse.
    fn cell(&self, number: usize) -> Cell {
        Cell::new(self.number(Cell::new(number)))
    }

    fn numbers(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.number(cell)).collect()
    }
}
