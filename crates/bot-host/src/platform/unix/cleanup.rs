//! Cleaning up after a run, however it ends.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use rustix::process::Pid;

/// A shell that kills our children once we are gone, even if we were killed.
pub(crate) struct CleanupProcess {
    shell: Mutex<(process::Child, Vec<Pid>)>,
    /// A random number, which this run's processes carry and no others do.
    pub(super) mark: u64,
}

impl CleanupProcess {
    pub(crate) fn start(scratch: &Path) -> io::Result<Self> {
        let mark = RandomState::new().hash_one(process::id()) >> 2 | 1 << 62;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", include_str!("cleanup.sh"), "cleanup", &mark.to_string()]).arg(scratch);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        Ok(Self { shell: Mutex::new((shell.spawn()?, Vec::new())), mark })
    }

    /// Marks a command's processes as the run's.
    pub(crate) fn add_mark(&self, command: &mut Command) {
        // The mark is in the name, so that a run within a run keeps both.
        command.env(format!("ARENA_RUN_{}", self.mark), "1");
    }

    pub(super) fn edit_groups(&self, edit: impl FnOnce(&mut Vec<Pid>)) {
        let (shell, groups) = &mut *self.shell.lock().unwrap_or_else(PoisonError::into_inner);
        edit(groups);
        let line: String =
            groups.iter().map(|group| format!("{} ", group.as_raw_nonzero())).collect();
        // If a bot has killed the shell, dropping each child still cleans up.
        let _ = shell.stdin.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }
}

impl Drop for CleanupProcess {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.shell.get_mut().unwrap_or_else(PoisonError::into_inner).0.wait();
    }
}
