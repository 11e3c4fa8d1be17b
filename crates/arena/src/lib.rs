//! The `arena` command. Each game's front end lives in its own crate; this only registers them.

use arena_cli::Error;
use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "Examples:
  arena pyrat play greedy random --watch
  arena pyrat duel density greedy --html report.html
  arena tetris eval dellacherie random --size 5";

/// A workbench for game AI: write a bot, watch it play, and learn whether it is really better.
#[derive(Parser)]
#[command(name = "arena", version, after_help = EXAMPLES)]
enum Arena {
    /// PyRat: race through a maze for cheese
    #[command(subcommand)]
    Pyrat(Box<arena_pyrat::Command>),
    /// Tetris: clear as many lines as you can
    #[command(subcommand)]
    Tetris(arena_tetris::Command),
    /// Pacman: take four flags before four ghosts catch you
    #[command(subcommand)]
    Pacman(arena_pacman::Command),
    /// Synchro-donjon: lead four players out of a dungeon with one controller
    #[command(subcommand)]
    Synchro(arena_synchro::Command),
    /// Watch a saved game, or make a page of it
    View(arena_cli::ViewArgs),
    /// Merge the journals of a run and report on them
    Report(arena_cli::ReportArgs),
    /// Find a short tour through the cities of a TSPLIB or CSV file
    Tsp(Box<arena_routes::TspCommand>),
    /// Find shortest paths on a Moving AI grid map
    Path(arena_routes::PathCommand),
    /// Print a script with which a shell completes these commands
    Completions(arena_cli::CompletionsArgs),
}

/// Runs the command that the program's arguments name.
#[doc(hidden)] // For the program and the Python package, and no part of our interface.
pub fn run() -> Result<(), Error> {
    let arguments = arena_cli::program_arguments();
    if let Some(word) = arguments.get(1).and_then(|word| word.to_str()) {
        check_has_game(word)?;
    }
    match Arena::parse_from(arguments) {
        Arena::Pyrat(command) => command.run(),
        Arena::Tetris(command) => command.run(),
        Arena::Pacman(command) => command.run(),
        Arena::Synchro(command) => command.run(),
        Arena::View(command) => command.run(arena_pyrat::saved_game),
        Arena::Report(command) => command.run(),
        Arena::Tsp(command) => command.run(),
        Arena::Path(command) => command.run(),
        Arena::Completions(command) => command.run(Arena::command()),
    }
}

/// Refuses a game's command that does not follow a game's name.
fn check_has_game(word: &str) -> Result<(), Error> {
    match word {
        "duel" | "tournament" => {
            Err(Error::input(format!("name the game first: arena pyrat {word} ...")))
        }
        "bots" | "class" | "eval" | "new" | "play" | "tune" => Err(Error::input(format!(
            "name the game first, as in `arena pyrat {word}`; the others are tetris, pacman and synchro"
        ))),
        _ => Ok(()),
    }
}
