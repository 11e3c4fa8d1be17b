//! The workspace's chores: `cargo xtask --help`.

mod ceilings;
mod ci;
mod clusters;
mod conformance;
mod cross;
mod examples;
mod java;
mod metadata;
mod package;
mod pages;
mod peers;
mod policies;
mod python;
mod readme;
mod release;
mod reproduce;
mod routes;
mod semver;
mod terminal;
mod wheels;
mod workdir;
mod workspace;

use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask", about = "The workspace's chores")]
enum Chore {
    /// Solve the Tetris policies in data/ again, check the trained weights, and score them all
    Policies(policies::Options),
    /// Replay a trace file through the engine, and fail at the first difference
    Conformance {
        game: conformance::GameName,
        /// Games recorded from the original, one JSON object a line
        file: PathBuf,
    },
    /// Run each course's experiment, and print our figures beside the published one
    Reproduce {
        /// The first board
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Check `arena tsp` and `arena path` against the published answers
    Routes,
    /// Check Synchro-donjon's planner against the known ceilings of 100 boards
    Ceilings,
    /// Lint the web pages' scripts, and drive the pages in Chromium
    Pages,
    /// Drive the terminal viewer in tmux
    Terminal {
        /// The arena to drive [default: a release build]
        binary: Option<PathBuf>,
    },
    /// Spread a duel over a one-node Slurm and over GNU parallel, killing a shard in each
    Clusters {
        /// The arena to check [default: a release build]
        binary: Option<PathBuf>,
        /// Slurm is already up
        #[arg(long, hide = true)]
        inside: bool,
    },
    /// Lint and run the projects in docs/examples
    Examples {
        /// Run them as they stood in the release, on today's crates
        #[arg(long)]
        released: bool,
    },
    /// Compare every published crate's API with the release's
    Semver,
    /// Check that the crates compile for Windows and macOS, and the algorithms for wasm32
    Cross,
    /// Have the release write the missing fixtures of crates/arena/tests/released
    Record {
        /// The released arena [default: built from git's history]
        binary: Option<PathBuf>,
    },
    /// Install arena from its packages alone, and run every main job away from the checkout
    Package {
        /// Only run the jobs, with this arena
        #[arg(long, value_name = "PATH")]
        binary: Option<PathBuf>,
    },
    /// Build the Python distributions arena-games and arena-pyrat into target/wheels
    Wheels,
    /// Benchmark beside the peers, in one run
    Peers {
        /// [default: all]
        name: Option<peers::Comparison>,
        /// Options for the comparison's script: `peers NAME -- --help` lists them
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        options: Vec<String>,
    },
    /// Everything that .ci/run checks, the cheapest first, each with its time
    Ci(ci::Options),
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Policies(options) => policies::run(&options),
        Chore::Conformance { game, file } => conformance::run(game, &file),
        Chore::Reproduce { seed } => reproduce::run(seed),
        Chore::Routes => routes::check(),
        Chore::Ceilings => ceilings::check(),
        Chore::Pages => pages::check(),
        Chore::Terminal { binary } => terminal::check(binary),
        Chore::Clusters { binary, inside } => clusters::check(binary, inside),
        Chore::Examples { released: false } => examples::check(),
        Chore::Examples { released: true } => examples::check_released(),
        Chore::Semver => semver::check(),
        Chore::Cross => cross::check(),
        Chore::Record { binary } => release::record(binary),
        Chore::Package { binary: None } => package::check(),
        Chore::Package { binary: Some(binary) } => package::smoke(&binary),
        Chore::Wheels => wheels::build().map(drop),
        Chore::Peers { name, options } => peers::run(name, &options),
        Chore::Ci(options) => ci::run(&options),
    }
}
