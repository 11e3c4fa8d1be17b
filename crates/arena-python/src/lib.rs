//! The extension module `_arena_games.native`. The package `arena_games` checks and converts its
//! users' arguments, and calls this.

#![cfg(feature = "python")]

mod background;
mod batch;
mod class;
mod command;
mod environment;
mod episode;
mod errors;
mod games;
mod maze;
mod mdp;
mod outputs;
mod request;
mod series;
mod state;
mod tsp;
mod tuning;

#[pyo3::pymodule]
mod native {
    #[pymodule_export]
    use crate::{
        class::grade_class,
        command::run_command,
        environment::Environments,
        maze::{Grid, Maze},
        mdp::Model,
        outputs::{Replay, Results},
        series::run_series,
        state::State,
        tsp::solve_tsp,
        tuning::tune_bot,
    };
}
