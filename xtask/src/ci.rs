//! The checks that decide what lands.

use anyhow::Result;

use crate::conformance::{self, GameName};
use crate::workspace::{cargo, execute, shared};
use crate::{
    ceilings, clusters, examples, package, pages, peers, policies, python, readme, routes, terminal,
};

const TRACES: &[(GameName, &str)] = &[
    (GameName::Pyrat, "pyrat/traces-current.jsonl"),
    (GameName::Pyrat, "pyrat/traces-legacy.jsonl"),
    (GameName::Synchro, "synchro/ia2_default.jsonl"),
    (GameName::Synchro, "synchro/edge_cases.jsonl"),
    (GameName::Synchro, "synchro/paths.jsonl"),
    (GameName::Tetris, "tetris/moves.jsonl"),
    (GameName::Tetris, "tetris/transitions.jsonl"),
    (GameName::Pacman, "pacman/traces.jsonl"),
];

pub(crate) fn run() -> Result<()> {
    execute(&mut cargo("fmt --all --check"))?;
    execute(&mut cargo("clippy --workspace --all-targets --locked -- -D warnings"))?;
    execute(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))?;
    python::check()?;

    // What systems other than Unix use.
    execute(&mut cargo("clippy -p bot-host --features portable --all-targets -- -D warnings"))?;
    execute(&mut cargo("test -p bot-host --features portable"))?;

    // The test command is among these.
    readme::check()?;
    examples::check()?;
    package::check()?;

    pages::check()?;
    terminal::check(None)?;
    clusters::check(None, false)?;
    policies::run(true, false)?;
    routes::check()?;
    peers::check_pyrat()?;
    let mut with_numpy = cargo("test -p bot-host --test host -- --ignored numpy");
    execute(with_numpy.env("ARENA_TEST_PYTHON", peers::pyrat_python()?))?;
    ceilings::check()?;
    conformance::synchro::check_consoles()?;
    let shared = shared()?;
    TRACES.iter().try_for_each(|&(game, file)| conformance::run(game, &shared.join(file)))
}
