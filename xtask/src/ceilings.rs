//! Synchro-donjon's planner against the ceilings that another solver found.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use synchro_bots::{Search, TrapPrice};
use synchro_rules::{Generator, State};

use crate::workspace::shared;

const BOARDS: usize = 100;

#[derive(Deserialize)]
struct Ceilings {
    rng_start: u32,
    best_free: i64,
    best_thirds: i64,
}

pub(crate) fn check() -> Result<()> {
    let file = shared()?.join("synchro/optima.jsonl");
    let text =
        fs::read_to_string(&file).with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(text.lines().count() == BOARDS, "{} should list {BOARDS} boards", file.display());
    for (number, line) in (1..).zip(text.lines()) {
        check_board(line).with_context(|| format!("{}, line {number}", file.display()))?;
    }
    println!("{}: the planner meets both ceilings on all {BOARDS} boards", file.display());
    Ok(())
}

fn check_board(line: &str) -> Result<()> {
    let Ceilings { rng_start, best_free, best_thirds } = serde_json::from_str(line)?;
    let start = *State::new(Generator::new(rng_start)).position();
    for (price, listed) in [(TrapPrice::FREE, 3 * best_free), (TrapPrice::MEAN_DAMAGE, best_thirds)]
    {
        let plan = Search::default().trap_price(price).plan(&start)?;
        let value = plan.value_in_thirds();
        ensure!(value == listed, "at {price:?} the plan is worth {value} thirds, not {listed}");
        ensure!(plan.is_optimal, "at {price:?} the budget ran out");
        let replayed = price.cost(start, &plan.actions);
        ensure!(replayed == Some(plan.cost), "at {price:?} the plan replays at {replayed:?}");
    }
    Ok(())
}
