//! The checks on the web pages: their scripts and styles, and the pages themselves in a browser.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::workspace::{execute, release_binary, root};

pub(crate) fn check() -> Result<()> {
    let tools = root().join(".ci");
    let run = |line: &str| {
        let mut words = line.split(' ');
        let program = words.next().context("an empty command")?;
        execute(Command::new(program).args(words).current_dir(&tools))
    };
    run("npm ci --no-audit --no-fund")?;
    run("npm run --silent lint")?;
    run("npm run --silent types")?;

    // The pages stay here afterwards, to be looked at when a check fails.
    let folder = root().join("target/pages");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir_all(&folder)?;
    let arguments = [release_binary()?, chromium()?, folder];
    for script in ["pages.js", "phone.js"] {
        execute(Command::new("node").arg(tools.join(script)).args(&arguments))?;
    }
    Ok(())
}

fn chromium() -> Result<PathBuf> {
    if let Some(path) = env::var_os("CHROMIUM") {
        return Ok(path.into());
    }
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .map(|folder| folder.join("chromium"))
        .find(|path| path.is_file())
        .context("chromium is not on PATH: install it, or set CHROMIUM to a browser's path")
}
