//! Builds the two Python distributions, and tests them as installed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::python::environment;
use crate::workdir::WorkDir;
use crate::workspace::{cargo, execute, root};

const PACKAGE: &str = "crates/arena-python";
const PYRAT_PACKAGE: &str = "crates/arena-pyrat";
const NOTEBOOK: &str = "docs/notebooks/learn_tetris.ipynb";

/// Gives the wheels, which are in `target/wheels`.
pub(crate) fn build() -> Result<Vec<PathBuf>> {
    let folder = root().join("target/wheels");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let python = environment("build", &root().join(PACKAGE).join("build-requirements.txt"))?;
    let mut maturin = Command::new(python.with_file_name("maturin"));
    maturin.args(["build", "--release", "--out"]).arg(&folder).arg("--interpreter").arg(&python);
    execute(maturin.current_dir(root().join(PACKAGE)))?;
    let mut hatchling = Command::new(&python);
    hatchling.args(["-m", "hatchling", "build", "--target", "wheel", "--directory"]).arg(&folder);
    execute(hatchling.current_dir(root().join(PYRAT_PACKAGE)))?;
    fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// Installs the wheels in the environment of `python`, in place of any earlier ones.
pub(crate) fn install(python: &Path) -> Result<()> {
    let mut pip = Command::new(python);
    pip.args(["-m", "pip", "install", "--quiet", "--force-reinstall", "--no-deps"]);
    execute(pip.args(build()?))
}

/// Whether this line of the README installs what [`check`] does.
pub(crate) fn installs(command: &str) -> bool {
    command == format!("pip install './{PACKAGE}[envs]' ./{PYRAT_PACKAGE}")
}

/// Runs the Python tests, the README's Python and the notebook in a new environment, away from
/// the checkout.
pub(crate) fn check() -> Result<()> {
    execute(&mut cargo("clippy -p arena-python --features python --locked -- -D warnings"))?;
    let wheels = build()?;
    let workdir = WorkDir::new()?;
    execute(Command::new("python3").args(["-m", "venv"]).arg(workdir.path("venv")))?;
    let python = |arguments: &str| {
        let mut command = Command::new(workdir.path("venv/bin/python"));
        command.args(arguments.split_whitespace()).current_dir(workdir.path(""));
        command
    };
    let tests = root().join(PACKAGE).join("tests");
    let mut pip = python("-m pip install --quiet --no-compile -r");
    execute(pip.arg(tests.join("requirements.txt")).args(wheels))?;
    execute(
        Command::new("cp").arg("-r").arg(tests).arg(root().join(NOTEBOOK)).arg(workdir.path("")),
    )?;
    execute(&mut python("-m pytest --quiet tests"))?;
    execute(&mut python("-m mypy.stubtest --concise --ignore-disjoint-bases _arena_games.native"))?;
    execute(&mut python(
        "-m mypy --strict --ignore-missing-imports -p arena_games -p _arena_games",
    ))?;
    for page in ["README.md", "docs/python.md"] {
        let text = fs::read_to_string(root().join(page))?;
        execute(python("-c").arg(python_blocks(&text).context("a page has lost its Python")?))?;
    }
    Ok(())
}

/// All the Python of a page, as one program.
fn python_blocks(markdown: &str) -> Option<String> {
    let blocks = markdown.split("```python\n").skip(1).filter_map(|rest| rest.split("```").next());
    Some(blocks.collect::<String>()).filter(|program| !program.is_empty())
}
