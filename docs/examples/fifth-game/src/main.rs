//! A game of our own, with arena's commands. Try `cargo run -- duel roomy random`.

mod bots;
mod dialect;
mod options;
mod rules;
mod scene;

use std::process::ExitCode;

use arena_cli::{DuelArgs, GameCommand, ReportArgs, TournamentArgs, ViewArgs};
use clap::Parser;

use crate::options::Options;

/// Trails: outlast the other rider
#[derive(Parser)]
enum Command {
    #[command(flatten)]
    Common(GameCommand<Options>),
    /// Play two bots head to head, each board from both seats
    Duel(DuelArgs<Options>),
    /// Play every pair of bots, and rate them
    Tournament(TournamentArgs<Options>),
    /// Watch a saved game, or make a page of it
    View(ViewArgs),
    /// Merge the journals of a run and report on them
    Report(ReportArgs),
}

fn main() -> ExitCode {
    arena_cli::exit_code(match Command::parse() {
        Command::Common(command) => command.run(),
        Command::Duel(command) => command.run(),
        Command::Tournament(command) => command.run(),
        // The game has no older format of saved games to import.
        Command::View(command) => command.run(|_text| Ok(None)),
        Command::Report(command) => command.run(),
    })
}
