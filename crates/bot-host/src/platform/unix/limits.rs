//! Starting a program so that its limits hold from its first instruction.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::{env, io};

use rustix::fs::{Access, access};
use rustix::process::Pid;

/// The same command behind a shell, which becomes it on reading one line. Until then the limits can
/// be set at leisure, with no fear that the program has already started children without them.
pub(super) fn paused_at_start(command: &Command) -> io::Result<Command> {
    find(command.get_program())?;
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", r#"read -r _ && exec "$@""#, "arena"]);
    shell.arg(command.get_program()).args(command.get_args());
    for (name, value) in command.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    Ok(shell)
}

/// Fails as starting `program` directly would, if there is no such thing to run.
fn find(program: &OsStr) -> io::Result<()> {
    let is_runnable = |file: &Path| access(file, Access::EXEC_OK);
    match env::var_os("PATH") {
        _ if program.as_encoded_bytes().contains(&b'/') => Ok(is_runnable(program.as_ref())?),
        Some(path) if env::split_paths(&path).all(|at| is_runnable(&at.join(program)).is_err()) => {
            Err(rustix::io::Errno::NOENT.into())
        }
        _ => Ok(()),
    }
}

/// Caps the child's data, and offers it first if the machine runs out of memory all the same.
#[cfg(target_os = "linux")]
pub(super) fn apply(pid: Pid, bytes: Option<u64>, mark: u64) {
    use rustix::process::{Resource, Rlimit, prlimit};

    // These fail only if a lower limit already holds, or the child has ended.
    if bytes.is_some() {
        let _ = prlimit(Some(pid), Resource::Data, Rlimit { current: bytes, maximum: bytes });
    }
    // Linux ignores this limit, but hands it down even to a child with an empty environment.
    let _ = prlimit(Some(pid), Resource::Locks, Rlimit { current: Some(mark), maximum: None });
    let _ = std::fs::write(format!("/proc/{}/oom_score_adj", pid.as_raw_nonzero()), "1000");
}

#[cfg(not(target_os = "linux"))]
pub(super) fn apply(_pid: Pid, _bytes: Option<u64>, _mark: u64) {}
