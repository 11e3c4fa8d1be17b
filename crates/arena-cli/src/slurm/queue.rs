//! Talking to Slurm. Only `sbatch` and `squeue` are used, as a cluster may keep no accounts.

use std::env;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::process::{Command, Stdio};

use match_runner::Shard;

use crate::Error;

/// The options of `sbatch` that would hide the jobs or their logs from us, with their short forms.
const RESERVED: &[(&str, Option<&str>)] = &[
    ("--array", Some("-a")),
    ("--job-name", Some("-J")),
    ("--output", Some("-o")),
    ("--error", Some("-e")),
    ("--clusters", Some("-M")),
    ("--wait", Some("-W")),
    ("--wrap", None),
    ("--test-only", None),
];

/// The jobs of one run. They are found by name, so none is lost if we die while submitting.
pub(super) struct Queue {
    pub(super) name: String,
}

/// A shard that Slurm has yet to finish with.
pub(super) struct Task {
    pub(super) is_pending: bool,
    /// Why it has not started, in Slurm's words.
    pub(super) reason: String,
}

impl Queue {
    /// Submits `script` as one array over `shards`, and gives the job's number.
    pub(super) fn submit(
        &self,
        script: &Path,
        shards: &[Shard],
        log_pattern: OsString,
        options: &[String],
    ) -> Result<String, Error> {
        let mut sbatch = Command::new("sbatch");
        sbatch.args(["--parsable", "--open-mode=append"]);
        sbatch.arg(format!("--job-name={}", self.name)).arg(format!("--array={}", ranges(shards)));
        sbatch.arg("--output").arg(&log_pattern).arg("--error").arg(&log_pattern);
        let answer = ask(sbatch.args(options).arg(script).env_remove("SBATCH_WAIT"))?;
        // A site's wrapper may speak first, and a cluster's name may follow the number.
        let last_line = answer.lines().last().unwrap_or_default();
        Ok(last_line.split(';').next().unwrap_or_default().trim().to_owned())
    }

    /// The shards that are waiting or running.
    pub(super) fn tasks(&self) -> Result<Vec<Task>, Error> {
        let mut squeue = Command::new("squeue");
        squeue.args(["--noheader", "--all", "--array", "--format=task|%T|%r"]);
        squeue.arg(format!("--name={}", self.name));
        // A user's standing filter could make a running job look finished.
        for (variable, _) in env::vars_os() {
            if variable.as_encoded_bytes().starts_with(b"SQUEUE_") {
                squeue.env_remove(variable);
            }
        }
        let task = |line: &str| {
            let (state, reason) = line.trim().strip_prefix("task|")?.split_once('|')?;
            Some(Task { is_pending: state == "PENDING", reason: reason.to_owned() })
        };
        Ok(ask(&mut squeue)?.lines().filter_map(task).collect())
    }
}

/// The words of every `--sbatch`.
pub(super) fn sbatch_options(given: &[String]) -> Result<Vec<String>, Error> {
    let mut options = Vec::new();
    for text in given {
        let words = shlex::split(text).ok_or_else(|| Error::input("--sbatch has an open quote"))?;
        if !words.first().is_some_and(|word| word.starts_with('-')) {
            return Err(Error::input("--sbatch takes options, as in --sbatch '--time=30 -c 4'"));
        }
        options.extend(words);
    }
    for word in &options {
        let is_given = |(long, short): &&(&str, Option<&str>)| {
            word.split('=').next() == Some(long) || short.is_some_and(|s| word.starts_with(s))
        };
        if let Some((long, _)) = RESERVED.iter().find(is_given) {
            return Err(Error::input(format!(
                "--sbatch cannot take {long}: arena could no longer follow its jobs"
            )));
        }
    }
    Ok(options)
}

/// Ascending shards in Slurm's notation, such as `0-2,5`.
pub(super) fn ranges(shards: &[Shard]) -> String {
    let numbers: Vec<u32> = shards.iter().map(|shard| shard.index()).collect();
    let range = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

fn ask(command: &mut Command) -> Result<String, Error> {
    let program = command.get_program().display().to_string();
    let output = command.stdin(Stdio::null()).output().map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::input(format!(
            "--slurm needs Slurm's sbatch and squeue, and {program} is not on the PATH: run this \
             on the cluster's login node"
        )),
        _ => Error::failure(format!("cannot start {program}: {error}")),
    })?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(Error::failure(format!("{program} failed ({}):\n{complaint}", output.status)));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_join_into_ranges() {
        let shards = [0, 1, 2, 5, 7, 8].map(|index| Shard::new(index, 9).unwrap());
        assert_eq!(ranges(&shards), "0-2,5,7-8");
    }
}
