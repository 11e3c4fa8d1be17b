//! The `arena` command, run as its users run it.

mod classic_pyrat;
mod closed_pipes;
mod help;
mod journals;
mod output_keys;
mod outside;
mod pacman;
mod pacman_outside;
mod path;
mod policies;
mod protocol;
mod publishing;
mod pyrat;
mod python_pyrat;
mod replays;
mod report_page;
mod result_pages;
mod slurm;
mod support;
mod synchro;
mod synchro_outside;
mod tetris;
mod tetris_outside;
mod tournament;
mod tsp;
