//! Python environments under `target`, and the checks on our Python.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::workspace::{execute, output, root};

/// The interpreter of an environment with these packages, which are installed if need be.
pub(crate) fn environment(name: &str, requirements: &Path) -> Result<PathBuf> {
    let folder = root().join("target/python").join(name);
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let (wanted, installed) = (fs::read(requirements)?, folder.join("requirements.txt"));
    if !python.exists() || fs::read(&installed).ok().as_ref() != Some(&wanted) {
        execute(Command::new("python3").args(["-m", "venv", "--clear"]).arg(&folder))?;
        execute(
            Command::new(&python).args(["-m", "pip", "install", "--quiet", "-r"]).arg(requirements),
        )?;
        fs::write(installed, wanted)?;
    }
    Ok(python)
}

/// Runs ruff and mypy on every tracked Python file.
pub(crate) fn check() -> Result<()> {
    let python = environment("checks", &root().join(".ci/requirements.txt"))?;
    let files = output(Command::new("git").args(["ls-files", "*.py"]).current_dir(root()))?;
    ensure!(!files.is_empty(), "git lists no Python file");
    for tool in [
        "ruff format --check --no-cache --line-length 100",
        "ruff check --no-cache --line-length 100",
        "mypy --strict --ignore-missing-imports --cache-dir target/python/mypy",
    ] {
        execute(
            Command::new(&python)
                .arg("-m")
                .args(tool.split(' '))
                .args(files.lines())
                .current_dir(root()),
        )?;
    }
    Ok(())
}
