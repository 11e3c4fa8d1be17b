//! Benchmarks beside other people's programs. The scripts are in `benches/peers`.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use clap::ValueEnum;

use crate::python::{environment, environment_on, interpreter};
use crate::wheels;
use crate::workspace::{cargo, execute, release_binary, release_executable, root, shared};

/// Selects a project outside the workspace, which keeps its peers out of our dependencies.
const PATH_PROJECT: &str = "--manifest-path benches/peers/path/Cargo.toml";

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Comparison {
    /// Tours, beside fast-tsp and LKH
    Tsp,
    /// The simplified Tetris MDP, beside QuantEcon and pymdptoolbox
    Mdp,
    /// Python players, beside pyrat-game
    Pyrat,
    /// Routes on grids, beside pathfinding, grid_pathfinding and fast_paths
    Path,
    /// The environments, beside Tetris-Gymnasium and EnvPool
    Envs,
}

/// Runs one comparison with these options for its script, or else all of them.
pub(crate) fn run(comparison: Option<Comparison>, options: &[String]) -> Result<()> {
    let chosen = comparison.as_ref().map_or(Comparison::value_variants(), std::slice::from_ref);
    chosen.iter().try_for_each(|comparison| match comparison {
        Comparison::Tsp => execute(
            script("tsp")?
                .arg("--arena")
                .arg(release_binary()?)
                .arg("--library")
                .arg(shared()?.join("tsplib"))
                .args(options),
        ),
        Comparison::Pyrat => execute(pyrat_game()?.args(options)),
        Comparison::Path => execute(
            cargo(&format!("run --release {PATH_PROJECT} --target-dir target/peers-path --"))
                .arg("--library")
                .arg(shared()?.join("movingai"))
                .args(options),
        ),
        Comparison::Envs => {
            let mut script = script("envs")?;
            wheels::install(script.get_program().as_ref())?;
            execute(script.args(options))
        }
        Comparison::Mdp => {
            let solver = release_executable("--package tetris-mdp --example sparse_rows")?;
            execute(script("mdp")?.arg("--solver").arg(solver).args(options))
        }
    })
}

/// Lints the comparison of routes, which the workspace's own checks do not reach.
pub(crate) fn lint_path() -> Result<()> {
    execute(&mut cargo(&format!("fmt {PATH_PROJECT} --check")))?;
    execute(&mut cargo(&format!("clippy {PATH_PROJECT} --target-dir target -- -D warnings")))
}

/// Checks that the same player files and seeds give the same games as in pyrat-game.
pub(crate) fn check_pyrat() -> Result<()> {
    execute(pyrat_game()?.arg("--check"))
}

/// An interpreter that has pyrat-game, and with it numpy.
pub(crate) fn pyrat_python() -> Result<PathBuf> {
    let requirements = root().join("benches/peers/pyrat_game-requirements.txt");
    environment_on(|| interpreter("3.12"), "peers-pyrat", &requirements)
}

fn pyrat_game() -> Result<Command> {
    let folder = root().join("benches/peers");
    let mut command = Command::new(pyrat_python()?);
    command.arg("-uB").arg(folder.join("pyrat_game.py")).arg("--arena").arg(release_binary()?);
    Ok(command)
}

/// `NAME.py`, with the packages of `NAME-requirements.txt`.
fn script(name: &str) -> Result<Command> {
    let folder = root().join("benches/peers");
    let requirements = folder.join(format!("{name}-requirements.txt"));
    let mut command = Command::new(environment(&format!("peers-{name}"), &requirements)?);
    command.arg("-u").arg(folder.join(format!("{name}.py")));
    Ok(command)
}
