//! Where things are, and how to run commands there.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// The full traces and the public benchmark instances, which lie beside the checkout.
pub(crate) fn shared() -> Result<PathBuf> {
    let folder = root().with_file_name("shared");
    ensure!(folder.is_dir(), "this needs the reference data in {}", folder.display());
    Ok(folder)
}

/// Cargo with these space-separated arguments, in the workspace's root.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(arguments.split_whitespace()).current_dir(root());
    command
}

pub(crate) fn execute(command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    eprintln!("$ {line}");
    let status = command.status().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(status.success(), "`{line}` failed with {status}");
    Ok(())
}

/// What a command prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    quiet_output(command.stderr(Stdio::inherit()))
}

/// The same, with its standard error shown only if it fails.
pub(crate) fn quiet_output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed with {}\n{errors}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds `arena` with optimisation, and gives its path.
pub(crate) fn release_binary() -> Result<PathBuf> {
    release_executable("--package arena")
}

/// Builds the program that these options of cargo's select, and gives its path.
pub(crate) fn release_executable(selection: &str) -> Result<PathBuf> {
    let build = format!("build --release {selection} --message-format json-render-diagnostics");
    let executable = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        message["executable"].as_str().map(PathBuf::from)
    };
    output(&mut cargo(&build))?.lines().find_map(executable).context("cargo built no binary")
}
