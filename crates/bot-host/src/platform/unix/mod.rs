//! Children on Unix: a process group each, pipes that never block, and a cleanup process.

#[cfg(target_os = "linux")]
mod affinity;
mod cleanup;
mod limits;
mod memory;
mod thread_times;

use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{mem, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

#[cfg(target_os = "linux")]
use self::affinity::CoreAffinity;
pub(crate) use self::cleanup::CleanupProcess;
use self::memory::MemoryWatch;
use self::thread_times::ThreadTimes;
use super::Chunk;
use crate::sandbox::Confinement;

/// How long a child has to end by itself, between being asked to and being killed.
const GRACE: Duration = Duration::from_millis(100);

/// A bot that keeps us waiting this long gets all its cores back.
const LONGEST_WAIT_ON_SHARED_CORE: Duration = Duration::from_millis(5);

/// Only Linux can pin a bot to a core.
#[cfg(not(target_os = "linux"))]
enum CoreAffinity {}

#[cfg(not(target_os = "linux"))]
impl CoreAffinity {
    fn pin(_bot: u32) -> Option<Self> {
        None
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
    /// Whether its input is to end once all has been sent.
    is_closing: bool,
    has_exited: bool,
    is_stopped: bool,
    thread_times: ThreadTimes,
    affinity: Option<CoreAffinity>,
    cleanup: Arc<CleanupProcess>,
    status: Option<ExitStatus>,
    memory: MemoryWatch,
    _confinement: Option<Confinement>,
}

impl Child {
    pub(crate) fn spawn(
        command: &mut Command,
        memory: Option<u64>,
        confinement: Option<Confinement>,
        cleanup: &Arc<CleanupProcess>,
    ) -> io::Result<Self> {
        cleanup.add_mark(command);
        let mut command = limits::paused_at_start(command)?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.process_group(0);
        let mut process = match &confinement {
            Some(confinement) => confinement.spawn(&mut command)?,
            None => command.spawn()?,
        };
        let pid = Pid::from_child(&process);
        cleanup.edit_groups(|groups| groups.push(pid));
        limits::apply(pid, memory, cleanup.mark);
        let mut child = Self {
            input: process.stdin.take(),
            output: process.stdout.take().ok_or(ErrorKind::BrokenPipe)?,
            printed: process.stderr.take(),
            process,
            unsent: Vec::new(),
            buffer: vec![0; 1 << 16].into(),
            is_closing: false,
            has_exited: false,
            is_stopped: false,
            thread_times: ThreadTimes::default(),
            affinity: None,
            cleanup: Arc::clone(cleanup),
            status: None,
            memory: MemoryWatch::new(memory),
            _confinement: confinement,
        };
        child.input.iter().try_for_each(|input| ioctl_fionbio(input, true))?;
        child.printed.iter().try_for_each(|printed| ioctl_fionbio(printed, true))?;
        child.send(b"\n");
        Ok(child)
    }

    /// Queues bytes for its standard input.
    pub(crate) fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.flush();
    }

    pub(crate) fn close_input(&mut self) {
        self.is_closing = true;
        self.flush();
    }

    fn flush(&mut self) {
        match self.input.as_mut().map(|input| input.write(&self.unsent)) {
            Some(Ok(written)) => drop(self.unsent.drain(..written)),
            Some(Err(error)) if is_transient(&error) => {}
            _ => self.unsent.clear(),
        }
        if self.is_closing && self.unsent.is_empty() {
            self.input = None;
        }
    }

    /// Waits until the child writes something or `timeout` passes, and may return sooner.
    pub(crate) fn read_output(&mut self, timeout: Duration, mut on_chunk: impl FnMut(Chunk)) {
        // A grandchild may hold the pipes open, so an exit is also looked for now and then.
        let longest = if self.affinity.is_some() { LONGEST_WAIT_ON_SHARED_CORE } else { GRACE };
        let timeout = if self.has_exited { Duration::ZERO } else { timeout.min(longest) };
        let timeout = Timespec::try_from(timeout).ok();
        let mut watched = vec![PollFd::new(&self.output, PollFlags::IN)];
        watched.extend(self.printed.as_ref().map(|printed| PollFd::new(printed, PollFlags::IN)));
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        watched.extend(input.map(|input| PollFd::new(input, PollFlags::OUT)));
        let events = poll(&mut watched, timeout.as_ref());
        let is_ready = |index: usize| watched.get(index).is_some_and(|fd| !fd.revents().is_empty());
        let has_output = is_ready(0);
        let has_other = is_ready(1);

        if events == Ok(0) {
            self.affinity = None;
        }
        if has_other {
            self.read_printed(&mut on_chunk);
        }
        if has_output {
            match self.output.read(&mut self.buffer) {
                Ok(length @ 1..) => on_chunk(Chunk::Protocol(&self.buffer[..length])),
                Err(error) if is_transient(&error) => {}
                _ => on_chunk(Chunk::End),
            }
        } else if self.has_exited && events.is_ok() {
            on_chunk(Chunk::End);
        } else {
            // It may have answered just now, so the pipe is read once more.
            self.has_exited = self.is_dead();
        }
        if !self.unsent.is_empty() {
            self.flush();
        }
    }

    fn read_printed(&mut self, mut on_chunk: impl FnMut(Chunk)) {
        match self.printed.as_mut().map(|printed| printed.read(&mut self.buffer)) {
            Some(Ok(length @ 1..)) => on_chunk(Chunk::Printed(&self.buffer[..length])),
            Some(Err(error)) if is_transient(&error) => {}
            _ => self.printed = None,
        }
    }

    pub(crate) fn track_threads(&mut self, bot_pid: Option<u32>) {
        self.thread_times = ThreadTimes::of(self.process.id(), bot_pid);
    }

    /// Moves a bot of one thread to the present thread's core, or lets both go.
    pub(crate) fn share_core(&mut self, should_share: bool) {
        if !should_share {
            self.affinity = None;
        } else if self.affinity.is_none() {
            self.affinity = self.thread_times.only_thread().and_then(CoreAffinity::pin);
        }
    }

    /// The limit on memory, in bytes, if one of its processes has passed it.
    pub(crate) fn exceeded_memory(&mut self) -> Option<u64> {
        self.memory.exceeded_by(self.process.id())
    }

    pub(crate) fn start_clock(&mut self) {
        self.thread_times.start_clock();
    }

    pub(crate) fn core_wait(&mut self) -> Option<Duration> {
        self.thread_times.core_wait()
    }

    /// It is not reaped here, so that its number stays ours until the group has been killed.
    fn is_dead(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        !matches!(
            waitid(WaitId::Pid(Pid::from_child(&self.process)), options),
            Ok(None) | Err(Errno::INTR)
        )
    }

    fn await_exit(&self) {
        let started = Instant::now();
        let mut pause = Duration::from_micros(100);
        while !self.is_dead() && started.elapsed() < GRACE {
            thread::sleep(pause);
            pause += pause / 4;
        }
    }

    /// Ends it and its group, and reads what it printed last. If it is `is_exiting`, it gets a
    /// moment first.
    pub(crate) fn stop(
        &mut self,
        is_exiting: bool,
        on_chunk: impl FnMut(Chunk),
    ) -> Option<ExitStatus> {
        if !mem::replace(&mut self.is_stopped, true) {
            self.input = None;
            self.affinity = None;
            let group = Pid::from_child(&self.process);
            if is_exiting {
                self.await_exit();
            }
            let _ = kill_process_group(group, Signal::TERM);
            self.await_exit();
            let _ = kill_process_group(group, Signal::KILL);
            let _ = self.process.kill();
            self.cleanup.edit_groups(|groups| groups.retain(|&other| other != group));
            self.status = self.process.wait().ok();
            self.read_printed(on_chunk);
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
