//! The checks that decide what lands.

use std::time::Instant;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;

use crate::conformance::{self, GameName};
use crate::workspace::{cargo, execute, shared};
use crate::{
    ceilings, clusters, cross, examples, java, package, pages, peers, policies, python, readme,
    routes, semver, terminal, wheels,
};

struct Check {
    name: &'static str,
    run: fn() -> Result<()>,
    /// Part of `--fast`, which needs only Rust and Python, and no reference data.
    is_fast: bool,
}

impl Check {
    const fn fast(name: &'static str, run: fn() -> Result<()>) -> Self {
        Self { name, run, is_fast: true }
    }

    const fn full(name: &'static str, run: fn() -> Result<()>) -> Self {
        Self { name, run, is_fast: false }
    }
}

/// The cheapest come first, so that most mistakes show early.
const CHECKS: &[Check] = &[
    Check::fast("rustfmt", || execute(&mut cargo("fmt --all --check"))),
    Check::full("conformance", traces),
    Check::fast("ruff and mypy", python::check),
    Check::fast("clippy", clippy),
    Check::full("clippy without clap", clippy_without_commands),
    Check::full("rustdoc", rustdoc),
    Check::full("portable bot-host", portable_host),
    Check::full("path peers", peers::lint_path),
    Check::full("ceilings", ceilings::check),
    Check::full("cross", cross::check),
    Check::fast("tests", readme::test),
    Check::full("Java", java::check),
    Check::full("examples", examples::check),
    Check::full("released examples", examples::check_released),
    Check::full("package", package::check),
    Check::full("README", readme::check),
    // The README has built the optimised arena, which makes these cheap.
    Check::full("terminal", || terminal::check(None)),
    Check::full("Synchro-donjon consoles", conformance::synchro::check_consoles),
    Check::full("routes", routes::check),
    Check::full("clusters", || clusters::check(None, false)),
    Check::full("pages", pages::check),
    Check::full("wheels", wheels::check),
    Check::full("policies", policies::check),
    Check::full("pyrat-game", pyrat_game),
    Check::full("semver", semver::check),
];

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

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Only what to run before a commit: formatting, lints and tests
    #[arg(long)]
    fast: bool,
    /// Only the check of this name. It may be given several times
    #[arg(long, value_name = "NAME", conflicts_with = "fast", value_parser = check_names())]
    only: Vec<String>,
}

fn check_names() -> PossibleValuesParser {
    PossibleValuesParser::new(CHECKS.iter().map(|check| check.name))
}

pub(crate) fn run(options: &Options) -> Result<()> {
    if options.fast {
        return run_checks(CHECKS.iter().filter(|check| check.is_fast));
    }
    if !options.only.is_empty() {
        let is_named = |check: &&Check| options.only.iter().any(|name| name == check.name);
        return run_checks(CHECKS.iter().filter(is_named));
    }
    semver::install_in_background();
    run_checks(CHECKS.iter())
}

/// Stops at the first failure. Each time is printed when it is known, and again at the end.
fn run_checks<'a>(checks: impl Iterator<Item = &'a Check>) -> Result<()> {
    let start = Instant::now();
    let mut times = Vec::new();
    let mut outcome = Ok(());
    for check in checks {
        eprintln!("== {}", check.name);
        let check_start = Instant::now();
        outcome = (check.run)().with_context(|| format!("the check \"{}\" failed", check.name));
        let mark = if outcome.is_ok() { "" } else { " (failed)" };
        let line = time_line(check_start, check.name) + mark;
        eprintln!("== {}\n", line.trim_start());
        times.push(line);
        if outcome.is_err() {
            break;
        }
    }
    times.push(time_line(start, "in all"));
    eprintln!("{}", times.join("\n"));
    outcome
}

fn time_line(start: Instant, name: &str) -> String {
    format!("{:7.1} s  {name}", start.elapsed().as_secs_f64())
}

fn clippy() -> Result<()> {
    execute(&mut cargo("clippy --workspace --all-targets --locked -- -D warnings"))
}

/// The games' front ends as libraries, without their commands.
fn clippy_without_commands() -> Result<()> {
    let packages = "-p arena-pyrat -p arena-tetris -p arena-pacman -p arena-synchro";
    execute(&mut cargo(&format!("clippy {packages} --no-default-features -- -D warnings")))
}

fn rustdoc() -> Result<()> {
    execute(cargo("doc --workspace --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}

/// What systems other than Unix use.
fn portable_host() -> Result<()> {
    execute(&mut cargo("clippy -p bot-host --features portable --all-targets -- -D warnings"))?;
    execute(&mut cargo("test -p bot-host --features portable"))
}

fn traces() -> Result<()> {
    let shared = shared()?;
    for &(game, file) in TRACES {
        conformance::run(game, &shared.join(file))?;
    }
    Ok(())
}

/// The comparison with the original PyRat, whose environment also has numpy.
fn pyrat_game() -> Result<()> {
    peers::check_pyrat()?;
    for tests in ["-p bot-host --test host", "--workspace --test cli"] {
        let mut with_numpy = cargo(&format!("test {tests} -- --ignored numpy"));
        execute(with_numpy.env("ARENA_TEST_PYTHON", peers::pyrat_python()?))?;
    }
    Ok(())
}

#[test]
fn the_first_failure_is_named_and_ends_the_run() {
    let checks = [
        Check::fast("first", || Ok(())),
        Check::fast("second", || anyhow::bail!("broken")),
        Check::fast("third", || unreachable!()),
    ];
    let error = run_checks(checks.iter()).unwrap_err();
    assert_eq!(format!("{error:#}"), "the check \"second\" failed: broken");
}
