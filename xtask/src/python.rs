//! Python environments under `target`, and the checks on our Python.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::workspace::{execute, output, root};

/// The interpreter of an environment with these packages, which are installed if need be.
pub(crate) fn environment(name: &str, requirements: &Path) -> Result<PathBuf> {
    environment_on(|| Ok("python3".into()), name, requirements)
}

/// A Python of this version: the one on the path, or else conda-forge's, installed under `target`.
pub(crate) fn interpreter(version: &str) -> Result<PathBuf> {
    let folder = root().join("target/python").join(version);
    let installed = folder.join(if cfg!(windows) { "python.exe" } else { "bin/python" });
    // A version manager puts names on the path that do not run, and Debian's may lack pip.
    let works = |python: &PathBuf| {
        let probe = Command::new(python).args(["-c", "import ensurepip"]).output();
        probe.is_ok_and(|probe| probe.status.success())
    };
    let candidates = [format!("python{version}").into(), installed.clone()];
    if let Some(python) = candidates.into_iter().find(works) {
        return Ok(python);
    }
    let mut create = Command::new("micromamba");
    create.args(["create", "-y", "-c", "conda-forge", "-p"]).arg(folder);
    execute(create.arg(format!("python={version}")))
        .with_context(|| format!("this needs python{version} or micromamba on the path"))?;
    Ok(installed)
}

/// As [`environment`], on the interpreter that `base` finds.
pub(crate) fn environment_on(
    base: impl FnOnce() -> Result<PathBuf>,
    name: &str,
    requirements: &Path,
) -> Result<PathBuf> {
    let folder = root().join("target/python").join(name);
    let python = folder.join(if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" });
    let wanted = fs::read(requirements)?;
    let installed = folder.join("requirements.txt");
    if !python.exists() || fs::read(&installed).ok().as_ref() != Some(&wanted) {
        execute(Command::new(base()?).args(["-m", "venv", "--clear"]).arg(&folder))?;
        execute(
            Command::new(&python).args(["-m", "pip", "install", "--quiet", "-r"]).arg(requirements),
        )?;
        fs::write(installed, wanted)?;
    }
    Ok(python)
}

/// A folder that holds only a link, `python3`, to the interpreter itself.
///
/// A version manager's `python3` is a script that starts more slowly than Python does, and the
/// tests start hundreds of interpreters.
pub(crate) fn link_interpreter() -> Result<PathBuf> {
    let executable =
        output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]))?;
    let folder = root().join("target/python/direct");
    fs::create_dir_all(&folder)?;
    execute(Command::new("ln").args(["-sf", executable.trim_end()]).arg(folder.join("python3")))?;
    Ok(folder)
}

/// Runs ruff and mypy on every tracked Python file.
pub(crate) fn check() -> Result<()> {
    let python = environment("checks", &root().join(".ci/requirements.txt"))?;
    let files = output(
        Command::new("git").args(["ls-files", "*.py", "*.pyi", "docs/*.ipynb"]).current_dir(root()),
    )?;
    ensure!(!files.is_empty(), "git lists no Python file");
    let run = |tool: &str, files: &[&str]| {
        let mut command = Command::new(&python);
        command.arg("-m").args(tool.split(' ')).args(files);
        execute(command.env("MYPYPATH", "crates/bot-host/python").current_dir(root()))
    };
    let files: Vec<&str> = files.lines().collect();
    // Ruff refuses syntax newer than its target, which is the oldest Python that bots may use.
    for tool in ["ruff format --check", "ruff check"] {
        run(&format!("{tool} --no-cache --line-length 100 --target-version py39"), &files)?;
    }
    // Each game has an `arena_adapter.py`, and mypy takes one module of a name at a time.
    let mut folders: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    // The package's tests have no types, and its source is checked where its dependencies are.
    let is_checked_here = |file: &&str| file.ends_with(".py") && !file.contains("/arena-python/");
    for file in files.into_iter().filter(is_checked_here) {
        folders.entry(import_root(file)).or_default().push(file);
    }
    let mypy = "mypy --strict --ignore-missing-imports --cache-dir target/python/mypy";
    folders.values().try_for_each(|files| run(mypy, files))
}

/// The nearest folder above `file` that is not a package.
fn import_root(file: &str) -> &str {
    let mut folders = file.rmatch_indices('/').map(|(at, _)| &file[..at]);
    folders.find(|folder| !root().join(folder).join("__init__.py").exists()).unwrap_or("")
}
