use std::fs;
use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const GAMES: [&str; 4] = ["pyrat", "tetris", "pacman", "synchro"];

/// An empty folder in which to run commands.
pub(crate) struct WorkDir(TempDir);

impl WorkDir {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs `arena` with these space-separated arguments. Games get a seed if they have none, so
    /// that no test passes by luck.
    pub(crate) fn run(&self, arguments: &str) -> Output {
        let command = arguments.split_whitespace().nth(1);
        let plays = matches!(command, Some("play" | "eval" | "duel" | "tournament"));
        let seed = if plays && !arguments.contains("--seed") { "--seed 1" } else { "" };
        self.run_unseeded(&format!("{arguments} {seed}"))
    }

    pub(crate) fn run_unseeded(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// `arena` with these space-separated arguments, yet to be started.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
        command.env("ARENA_CACHE_DIR", self.path("cache")).stdin(Stdio::null());
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    /// The output of a command that succeeds.
    #[track_caller]
    pub(crate) fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// The `--json` output without its timings.
    #[track_caller]
    pub(crate) fn json(&self, arguments: &str) -> Value {
        without_timings(self.text(&format!("{arguments} --json")).as_bytes())
    }

    /// The command ends with status 2, no output, and a message that holds `cause`.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str, cause: &str) {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(2), "{arguments}: {message}");
        assert!(message.contains(cause), "{arguments}: {message}");
        assert!(output.stdout.is_empty(), "{arguments}");
    }
}

#[track_caller]
pub(crate) fn without_timings(json: &[u8]) -> Value {
    let mut value = serde_json::from_slice(json).unwrap();
    drop_timings(&mut value);
    value
}

pub(crate) fn drop_timings(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !key.ends_with("seconds"));
            fields.values_mut().for_each(drop_timings);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_timings),
        _ => {}
    }
}

/// A bot's mean of one metric in a report.
#[track_caller]
pub(crate) fn mean(report: &Value, bot: usize, metric: &str) -> f64 {
    report["bots"][bot]["metrics"][metric]["mean"].as_f64().unwrap()
}

#[track_caller]
pub(crate) fn assert_near(value: f64, expected: f64, margin: f64) {
    assert!((value - expected).abs() <= margin, "{value} is not within {margin} of {expected}");
}

/// A zip of these files.
pub(crate) fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
