//! The job script: the user's own command, narrowed to one shard.

use std::env;
use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use crate::invocation::{executable, program_arguments};

/// The options that concern only the submitting command, and whether each takes a value.
const NOT_FOR_SHARDS: &[(&str, bool)] = &[
    ("--slurm", true),
    ("--out", true),
    ("--sbatch", true),
    ("--seed", true),
    ("--csv", true),
    ("--ranking-csv", true),
    ("--html", true),
    ("--json", false),
];

/// A POSIX shell script that plays the shard that Slurm names, into its journal in `folder`.
pub(super) fn job_script(folder: &Path, shards: u32, seed: u64) -> io::Result<Vec<u8>> {
    let (command, after_dashes) = shard_arguments(program_arguments().into_iter().skip(1));
    let has_threads = command.iter().any(|word| flag(word) == b"--threads");

    let mut script = b"#!/bin/sh\n# Written by arena. Each task plays one shard.\ncd ".to_vec();
    script.extend(quote(env::current_dir()?));
    script.extend(b" || exit\nexec ");
    script.extend(quote(executable()?));
    script.extend(spaced(&command));
    script.extend(format!(" \\\n    --seed {seed}").bytes());
    if !has_threads {
        // Where Slurm does not confine a job, the whole node's cores would seem to be ours.
        script.extend(br#" --threads "${SLURM_CPUS_ON_NODE:-1}""#);
    }
    script.extend(format!(" --shard \"$SLURM_ARRAY_TASK_ID/{shards}\" \\\n    --journal ").bytes());
    script.extend(quote(folder));
    script.extend(br#""/shard-$SLURM_ARRAY_TASK_ID.jsonl""#);
    script.extend(spaced(&after_dashes));
    script.push(b'\n');
    Ok(script)
}

/// The arguments that a shard needs: those before any `--`, and those from there on.
fn shard_arguments(mut words: impl Iterator<Item = OsString>) -> (Vec<OsString>, Vec<OsString>) {
    let mut kept = Vec::new();
    while let Some(word) = words.next() {
        if word == "--" {
            return (kept, [word].into_iter().chain(words).collect());
        }
        match NOT_FOR_SHARDS.iter().find(|(name, _)| flag(&word) == name.as_bytes()) {
            Some(&(name, true)) if word == name => drop(words.next()),
            Some(_) => {}
            None => kept.push(word),
        }
    }
    (kept, Vec::new())
}

/// The `--name` of `--name=value`.
fn flag(word: &OsStr) -> &[u8] {
    word.as_encoded_bytes().split(|&byte| byte == b'=').next().unwrap_or_default()
}

fn spaced(words: &[OsString]) -> Vec<u8> {
    words.iter().flat_map(|word| [b' '].into_iter().chain(quote(word))).collect()
}

/// Between single quotes, every byte but the quote stands for itself.
fn quote(word: impl AsRef<OsStr>) -> Vec<u8> {
    let mut quoted = vec![b'\''];
    for &byte in word.as_ref().as_encoded_bytes() {
        match byte {
            b'\'' => quoted.extend(br"'\''"),
            // `sbatch` refuses a script that seems to have DOS line ends.
            b'\r' => quoted.extend(b"\r''"),
            _ => quoted.push(byte),
        }
    }
    quoted.push(b'\'');
    quoted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_get_all_but_the_submitters_options() {
        let line = "duel a --slurm 3 --json b --out=x --sbatch --time=1 --ranking-csv r --games 9 -- --csv";
        let (command, after_dashes) = shard_arguments(line.split(' ').map(OsString::from));
        assert_eq!(command, ["duel", "a", "b", "--games", "9"]);
        assert_eq!(after_dashes, ["--", "--csv"]);
    }

    #[cfg(unix)]
    #[test]
    fn the_shell_reads_back_every_byte() {
        use std::os::unix::ffi::OsStringExt;

        let word: Vec<u8> = (1..=255).chain(*b"\r\n$(echo no) `echo no` '' \\").collect();
        let line = [b"printf %s ".to_vec(), quote(OsString::from_vec(word.clone()))].concat();
        let mut shell = std::process::Command::new("sh");
        assert_eq!(shell.arg("-c").arg(OsString::from_vec(line)).output().unwrap().stdout, word);
    }
}
