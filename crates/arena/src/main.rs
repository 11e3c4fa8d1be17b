//! The `arena` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    arena_cli::exit_code(arena::run())
}
