//! The checks on our Java, and the tests that need a JDK.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::workdir::WorkDir;
use crate::workspace::{cargo, execute, output, root, shared};

pub(crate) fn check() -> Result<()> {
    let files = output(Command::new("git").args(["ls-files", "*.java"]).current_dir(root()))?;
    ensure!(!files.is_empty(), "git lists no Java file");
    let tool = |words: &str| {
        let mut words = words.split(' ');
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).current_dir(root());
        command
    };
    execute(tool("checkstyle -c .ci/checkstyle.xml").args(files.lines()))?;

    let classes = WorkDir::new()?;
    let mut javac = tool("javac --release 11 -Xlint:all -Werror -d");
    execute(javac.arg(classes.path("")).args(files.lines()))?;
    let calls = shared()?.join("pacman/java-calls.jsonl");
    execute(tool("java -cp").arg(classes.path("")).arg("arena.RecordedCalls").arg(calls))?;
    execute(&mut cargo("test --workspace --test cli -- --ignored java::"))
}
