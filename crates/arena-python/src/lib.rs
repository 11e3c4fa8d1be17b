//! The extension module `_arena_games.native`. The package `arena_games` checks and converts its
//! users' arguments, and calls this.

#![cfg(feature = "python")]

mod background;
mod batch;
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

#[pyo3::pymodule]
mod native {
    #[pymodule_export]
    use crate::{
        command::run_command,
        environment::Environments,
        maze::{Grid, Maze},
        mdp::Model,
        outputs::Replay,
        series::{Results, run_series},
        state::State,
        tsp::solve_tsp,
    };
}
