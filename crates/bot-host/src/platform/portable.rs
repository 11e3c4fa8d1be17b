//! Children with the standard library alone: a thread for each pipe.
//!
//! It kills a child but not that child's own children, and limits no memory.

use std::io::{self, ErrorKind, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::Chunk;

/// How long a child that is leaving has to end by itself.
const GRACE: Duration = Duration::from_millis(100);

/// Nothing outlives us here to clean up. A child learns that we are gone when its input ends.
pub(crate) struct Reaper;

impl Reaper {
    pub(crate) fn start() -> io::Result<Self> {
        Ok(Self)
    }

    pub(crate) fn adopt(&self, _command: &mut Command) {}
}

/// Whether it comes from standard output, and the bytes. None at all mean the end.
type Event = (bool, Vec<u8>);

/// A child process. Dropping it ends it.
pub(crate) struct Child {
    process: process::Child,
    input: Option<Sender<Vec<u8>>>,
    events: Receiver<Event>,
}

impl Child {
    pub(crate) fn spawn(
        mut command: Command,
        _memory: Option<u64>,
        _reaper: &Arc<Reaper>,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let ((input, messages), (report, events)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::sync_channel(4));
        let mut child = Self { process: command.spawn()?, input: Some(input), events };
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

    pub(crate) fn listen(&mut self, timeout: Duration, mut hear: impl FnMut(Chunk)) {
        match self.events.recv_timeout(timeout.min(GRACE)) {
            Ok((false, bytes)) => hear(Chunk::Printed(&bytes)),
            Ok((true, bytes)) if !bytes.is_empty() => hear(Chunk::Protocol(&bytes)),
            Err(RecvTimeoutError::Timeout) if matches!(self.process.try_wait(), Ok(None)) => {}
            _ => hear(Chunk::End),
        }
    }

    pub(crate) fn follow(&mut self, _thinker: Option<u32>) {}

    pub(crate) fn starved(&self) -> Duration {
        Duration::ZERO
    }

    pub(crate) fn stop(
        &mut self,
        leaving: bool,
        mut hear: impl FnMut(Chunk),
    ) -> Option<ExitStatus> {
        self.input = None;
        let started = Instant::now();
        while leaving && started.elapsed() < GRACE {
            match self.events.recv_timeout(GRACE) {
                Ok((false, bytes)) => hear(Chunk::Printed(&bytes)),
                Ok(_) => {}
                Err(_) => break,
            }
        }
        let _ = self.process.kill();
        self.process.wait().ok()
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
