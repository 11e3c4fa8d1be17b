//! Runs the README's commands as they stand there.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::workspace::{cargo, execute, root};
use crate::{python, terminal, wheels};

const TEST_COMMAND: &str = "cargo test --workspace";

/// Runs the README's test command, which [`check`] leaves out.
pub(crate) fn test() -> Result<()> {
    let path = path_with(python::link_interpreter()?)?;
    execute(cargo(TEST_COMMAND.trim_start_matches("cargo ")).env("PATH", path))
}

/// Cargo's commands run in the checkout. The others run in an empty folder with a link to `data`,
/// and find the `arena` that the README installed.
pub(crate) fn check() -> Result<()> {
    let workdir = root().join("target/readme");
    if workdir.exists() {
        fs::remove_dir_all(&workdir)?;
    }
    fs::create_dir_all(&workdir)?;
    execute(Command::new("ln").arg("-s").arg(root().join("data")).current_dir(&workdir))?;
    let path = path_with(workdir.join("bin"))?;

    let readme = fs::read_to_string(root().join("README.md"))?;
    let commands = commands(&readme);
    ensure!(commands.contains(&TEST_COMMAND), "the README has lost its test command");
    for command in commands.into_iter().filter(|&command| command != TEST_COMMAND) {
        if command.contains(" human") {
            ensure!(terminal::plays(command), "`cargo xtask terminal` does not play `{command}`");
            continue;
        }
        if command.starts_with("pip ") {
            ensure!(wheels::installs(command), "the check \"wheels\" does not install `{command}`");
            continue;
        }
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).env("CARGO_INSTALL_ROOT", &workdir).env("PATH", &path);
        if command.starts_with("cargo ") {
            shell.current_dir(root());
        } else {
            shell.current_dir(&workdir).env("ARENA_CACHE_DIR", workdir.join("cache"));
        }
        execute(&mut shell)?;
    }
    Ok(())
}

/// The search path for programs, with `folder` first.
fn path_with(folder: PathBuf) -> Result<OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([folder].into_iter().chain(env::split_paths(&path)))?)
}

/// The lines of the shell blocks, without their comments.
fn commands(markdown: &str) -> Vec<&str> {
    let blocks = markdown.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
    let lines = blocks.flat_map(str::lines).filter_map(|line| line.split('#').next());
    lines.map(str::trim).filter(|line| !line.is_empty()).collect()
}

#[test]
fn only_shell_blocks_hold_commands() {
    let text = "```sh\none # first\n\ntwo\n```\nprose\n```text\noutput\n```\n```sh\nthree\n```\n";
    assert_eq!(commands(text), ["one", "two", "three"]);
}
