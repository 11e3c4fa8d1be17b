//! Children on Unix: a process group each, pipes that never block, and a reaper.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

use super::Chunk;

const MARK: &str = "ARENA_RUN";
/// How long a child has to end by itself, between being asked to and being killed.
const GRACE: Duration = Duration::from_millis(100);

/// A shell that kills our children once we are gone, even if we were killed.
pub(crate) struct Reaper {
    shell: Mutex<(process::Child, Vec<Pid>)>,
    mark: String,
}

impl Reaper {
    pub(crate) fn start() -> io::Result<Self> {
        let mark = format!("{:016x}", RandomState::new().hash_one(process::id()));
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", include_str!("reaper.sh"), "reaper", &format!("{MARK}={mark}")]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).process_group(0);
        Ok(Self { shell: Mutex::new((shell.spawn()?, Vec::new())), mark })
    }

    /// Marks a command's processes as the run's.
    pub(crate) fn adopt(&self, command: &mut Command) {
        command.env(MARK, &self.mark);
    }

    fn edit_groups(&self, edit: impl FnOnce(&mut Vec<Pid>)) {
        let (shell, groups) = &mut *self.shell.lock().unwrap_or_else(PoisonError::into_inner);
        edit(groups);
        let line: String =
            groups.iter().map(|group| format!("{} ", group.as_raw_nonzero())).collect();
        // If a bot has killed the shell, dropping each child still cleans up.
        let _ = shell.stdin.as_mut().map(|input| input.write_all(format!("{line}\n").as_bytes()));
    }
}

impl Drop for Reaper {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.shell.get_mut().unwrap_or_else(PoisonError::into_inner).0.wait();
    }
}

/// A child process. Dropping it ends its whole group.
pub(crate) struct Child {
    process: process::Child,
    input: Option<ChildStdin>,
    output: ChildStdout,
    printed: Option<ChildStderr>,
    unsent: Vec<u8>,
    buffer: Box<[u8]>,
    /// Linux's scheduling figures for the process that thinks.
    schedule: Option<File>,
    reaper: Arc<Reaper>,
    status: Option<ExitStatus>,
}

impl Child {
    pub(crate) fn spawn(
        mut command: Command,
        memory: Option<u64>,
        reaper: &Arc<Reaper>,
    ) -> io::Result<Self> {
        reaper.adopt(&mut command);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.process_group(0).spawn()?;
        let pid = Pid::from_child(&process);
        reaper.edit_groups(|groups| groups.push(pid));
        limit_memory(pid, memory);
        let child = Self {
            input: process.stdin.take(),
            output: process.stdout.take().ok_or(ErrorKind::BrokenPipe)?,
            printed: process.stderr.take(),
            process,
            unsent: Vec::new(),
            buffer: vec![0; 1 << 16].into(),
            schedule: None,
            reaper: Arc::clone(reaper),
            status: None,
        };
        child.input.iter().try_for_each(|input| ioctl_fionbio(input, true))?;
        child.printed.iter().try_for_each(|printed| ioctl_fionbio(printed, true))?;
        Ok(child)
    }

    /// Queues bytes for its standard input.
    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.flush();
    }

    fn flush(&mut self) {
        match self.input.as_mut().map(|input| input.write(&self.unsent)) {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error)) if is_transient(&error) => {}
            _ => self.unsent.clear(),
        }
    }

    /// Waits until the child writes something or `timeout` passes, and may return sooner.
    pub(crate) fn listen(&mut self, timeout: Duration, mut hear: impl FnMut(Chunk)) {
        // A grandchild may hold the pipes open, so an exit is also looked for now and then.
        let timeout = Timespec::try_from(timeout.min(GRACE)).ok();
        let mut watched = vec![PollFd::new(&self.output, PollFlags::IN)];
        watched.extend(self.printed.as_ref().map(|printed| PollFd::new(printed, PollFlags::IN)));
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        watched.extend(input.map(|input| PollFd::new(input, PollFlags::OUT)));
        let events = poll(&mut watched, timeout.as_ref());
        let is_ready = |index: usize| watched.get(index).is_some_and(|fd| !fd.revents().is_empty());
        let (has_output, has_other) = (is_ready(0), is_ready(1));

        if has_other {
            self.read_printed(&mut hear);
        }
        if has_output {
            match self.output.read(&mut self.buffer) {
                Ok(length @ 1..) => hear(Chunk::Protocol(&self.buffer[..length])),
                Err(error) if is_transient(&error) => {}
                _ => hear(Chunk::End),
            }
        } else if events == Ok(0) && self.has_exited() {
            hear(Chunk::End);
        }
        if !self.unsent.is_empty() {
            self.flush();
        }
    }

    fn read_printed(&mut self, mut hear: impl FnMut(Chunk)) {
        match self.printed.as_mut().map(|printed| printed.read(&mut self.buffer)) {
            Some(Ok(length @ 1..)) => hear(Chunk::Printed(&self.buffer[..length])),
            Some(Err(error)) if is_transient(&error) => {}
            _ => self.printed = None,
        }
    }

    /// Names the process that thinks, if that is not the child itself. It is only ever read about.
    pub(crate) fn follow(&mut self, thinker: Option<u32>) {
        let pid = thinker.unwrap_or(self.process.id());
        self.schedule = File::open(format!("/proc/{pid}/schedstat")).ok();
    }

    /// How long it has waited for a core, in all. Zero where the system does not tell.
    pub(crate) fn starved(&self) -> Duration {
        let mut text = [0; 80];
        let nanoseconds = self.schedule.as_ref().and_then(|file| {
            let length = file.read_at(&mut text, 0).ok()?;
            str::from_utf8(&text[..length]).ok()?.split(' ').nth(1)?.parse().ok()
        });
        Duration::from_nanos(nanoseconds.unwrap_or(0))
    }

    /// It is not reaped here, so that its number stays ours until the group has been killed.
    fn has_exited(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(
            waitid(WaitId::Pid(Pid::from_child(&self.process)), options),
            Ok(None) | Err(Errno::INTR)
        )
    }

    fn await_exit(&self) {
        let (started, mut pause) = (Instant::now(), Duration::from_micros(100));
        while !self.has_exited() && started.elapsed() < GRACE {
            thread::sleep(pause);
            pause += pause / 4;
        }
    }

    /// Ends it and its group, and hears its last words. If it is `leaving`, it gets a moment first.
    pub(crate) fn stop(&mut self, leaving: bool, hear: impl FnMut(Chunk)) -> Option<ExitStatus> {
        if mem::take(&mut self.input).is_some() {
            let group = Pid::from_child(&self.process);
            if leaving {
                self.await_exit();
            }
            let _ = kill_process_group(group, Signal::TERM);
            self.await_exit();
            let _ = kill_process_group(group, Signal::KILL);
            let _ = self.process.kill();
            self.reaper.edit_groups(|groups| groups.retain(|&other| other != group));
            self.status = self.process.wait().ok();
            self.read_printed(hear);
        }
        self.status
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop(false, |_| ());
    }
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Caps the child's data, and offers it first if the machine runs out of memory all the same.
#[cfg(target_os = "linux")]
fn limit_memory(pid: Pid, bytes: Option<u64>) {
    use rustix::process::{Resource, Rlimit, prlimit};

    if bytes.is_some() {
        // This fails only if a lower limit already holds, or the child has ended.
        let _ = prlimit(Some(pid), Resource::Data, Rlimit { current: bytes, maximum: bytes });
    }
    let _ = std::fs::write(format!("/proc/{}/oom_score_adj", pid.as_raw_nonzero()), "1000");
}

#[cfg(not(target_os = "linux"))]
fn limit_memory(_pid: Pid, _bytes: Option<u64>) {}
