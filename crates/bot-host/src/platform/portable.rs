//! Children with the standard library alone: a thread for each pipe.
//!
//! It kills a child but not that child's own children, and limits no memory.

use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Chunk;
use crate::sandbox::Confinement;

/// How often a silent child is checked on.
const GRACE: Duration = Duration::from_millis(100);
/// How long the pipes of a child that is leaving may take to end.
const DRAIN_LIMIT: Duration = Duration::from_secs(1);
/// The most chunks that wait to be read.
const BACKLOG: usize = 4;

/// Nothing outlives us here to clean up. A child learns that we are gone when its input ends.
pub(crate) struct CleanupProcess;

impl CleanupProcess {
    pub(crate) fn start(_scratch: &Path) -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn add_mark(&self, _command: &mut Command) {}
}

/// Whether it comes from standard output, and the bytes. None at all mean the end.
type Event = (bool, Vec<u8>);

/// A child process. Dropping it ends it.
pub(crate) struct Child {
    process: process::Child,
    input: Option<Sender<Vec<u8>>>,
    events: Receiver<Event>,
    status: Option<ExitStatus>,
    _confinement: Option<Confinement>,
}

impl Child {
    pub(crate) fn spawn(
        command: &mut Command,
        _memory: Option<u64>,
        confinement: Option<Confinement>,
        _cleanup: &Arc<CleanupProcess>,
    ) -> io::Result<Self> {
        // A forked interpreter would be a child's child.
        command.env("ARENA_NO_FORK", "1");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (input, messages) = mpsc::channel::<Vec<u8>>();
        let (report, events) = mpsc::sync_channel(BACKLOG);
        let process = match &confinement {
            Some(confinement) => confinement.spawn(command)?,
            None => command.spawn()?,
        };
        let mut child =
            Self { process, input: Some(input), events, status: None, _confinement: confinement };
        let pipes = &mut child.process;
        let mut stdin = pipes.stdin.take().ok_or(ErrorKind::BrokenPipe)?;
        thread::Builder::new()
            .spawn(move || messages.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        forward(pipes.stdout.take().ok_or(ErrorKind::BrokenPipe)?, true, report.clone())?;
        forward(pipes.stderr.take().ok_or(ErrorKind::BrokenPipe)?, false, report)?;
        Ok(child)
    }

    pub(crate) fn send(&mut self, bytes: &[u8]) {
        // A child that has stopped reading is found out by its missing answer.
        let _ = self.input.as_ref().map(|input| input.send(bytes.to_vec()));
    }

    pub(crate) fn close_input(&mut self) {
        self.input = None;
    }

    pub(crate) fn read_output(&mut self, timeout: Duration, mut on_chunk: impl FnMut(Chunk)) {
        let first = match self.events.recv_timeout(timeout.min(GRACE)) {
            // A grandchild may hold the pipes open.
            Err(RecvTimeoutError::Timeout) if matches!(self.process.try_wait(), Ok(None)) => return,
            Err(RecvTimeoutError::Timeout) => self.events.recv_timeout(DRAIN_LIMIT),
            event => event,
        };
        let Ok(first) = first else { return on_chunk(Chunk::End) };
        for event in [first].into_iter().chain(self.events.try_iter().take(BACKLOG)) {
            match event {
                (false, bytes) => on_chunk(Chunk::Printed(&bytes)),
                (true, bytes) if bytes.is_empty() => on_chunk(Chunk::End),
                (true, bytes) => on_chunk(Chunk::Protocol(&bytes)),
            }
        }
    }

    pub(crate) fn track_threads(&mut self, _bot_pid: Option<u32>) {}

    pub(crate) fn share_core(&mut self, _should_share: bool) {}

    pub(crate) fn exceeded_memory(&mut self) -> Option<u64> {
        None
    }

    pub(crate) fn start_clock(&mut self) {}

    pub(crate) fn core_wait(&mut self) -> Option<Duration> {
        Some(Duration::ZERO)
    }

    pub(crate) fn stop(
        &mut self,
        is_exiting: bool,
        mut on_chunk: impl FnMut(Chunk),
    ) -> Option<ExitStatus> {
        if self.status.is_none() {
            self.close_input();
            if is_exiting {
                self.drain(DRAIN_LIMIT, &mut on_chunk);
            }
            let _ = self.process.kill();
            self.status = self.process.wait().ok();
            self.drain(GRACE, &mut on_chunk);
        }
        self.status
    }

    /// Reads what it prints until both pipes end or `limit` passes.
    fn drain(&self, limit: Duration, mut on_chunk: impl FnMut(Chunk)) {
        let started = Instant::now();
        while let Some(left) = limit.checked_sub(started.elapsed())
            && let Ok((is_protocol, bytes)) = self.events.recv_timeout(left)
        {
            if !is_protocol {
                on_chunk(Chunk::Printed(&bytes));
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.stop(false, |_| ());
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    is_protocol: bool,
    events: SyncSender<Event>,
) -> io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    let relay = move || {
        loop {
            let length = pipe.read(&mut buffer).unwrap_or(0);
            if events.send((is_protocol, buffer[..length].to_vec())).is_err() || length == 0 {
                break;
            }
        }
    };
    thread::Builder::new().spawn(relay).map(drop)
}
