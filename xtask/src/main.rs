//! The workspace's chores: `cargo xtask --help`.

mod ci;
mod conformance;
mod workspace;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about = "The workspace's chores")]
enum Chore {
    /// Replay a trace file through the engine, and fail at the first difference
    Conformance {
        game: conformance::GameName,
        /// Games recorded from the original, one JSON object a line
        file: PathBuf,
    },
    /// Everything that .ci/run checks
    Ci,
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Conformance { game, file } => conformance::run(game, &file),
        Chore::Ci => ci::run(),
    }
}
