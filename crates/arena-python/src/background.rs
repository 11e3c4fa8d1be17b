//! Long work on a thread of its own, while Python's thread shows progress and waits for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;
use std::{mem, panic, thread};

use arena_contest::{Error, Event};
use pyo3::prelude::*;

use crate::errors::exception;

const POLL: Duration = Duration::from_millis(50);
/// How long Ctrl-C waits for the work to stop. Work that takes longer ends unobserved.
const GRACE: Duration = Duration::from_secs(1);

/// What the work shares with the thread that waits for it.
#[derive(Default)]
pub(crate) struct Job {
    pub(crate) cancel: AtomicBool,
    news: Mutex<News>,
}

/// What has not been shown yet.
#[derive(Default)]
struct News {
    progress: Option<(u64, u64, &'static str)>,
    /// Each with the name of the listener's method that shows it.
    messages: Vec<(&'static str, String)>,
}

impl Job {
    pub(crate) fn observe(&self, event: Event) {
        match event {
            Event::Progress { done, total, unit } => {
                self.news().progress = Some((done, total, unit));
                if unit == "sweeps" {
                    self.unwind_if_cancelled();
                }
            }
            Event::Notice(text) => self.news().messages.push(("notice", text.to_owned())),
            Event::Warning(text) => self.news().messages.push(("warning", text.to_owned())),
            _ => {}
        }
    }

    pub(crate) fn check_not_cancelled(&self) -> Result<(), Error> {
        if self.cancel.load(Ordering::Relaxed) { Err(Error::failure("cancelled")) } else { Ok(()) }
    }

    /// Leaves a solver that has a callback, but no flag to cancel it.
    fn unwind_if_cancelled(&self) {
        if self.cancel.load(Ordering::Relaxed) {
            panic::resume_unwind(Box::new("cancelled"));
        }
    }

    fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn show(&self, listener: &Bound<PyAny>) -> PyResult<()> {
        let News { progress, messages } = mem::take(&mut *self.news());
        for (method, text) in messages {
            listener.call_method1(method, (text,))?;
        }
        if let Some(progress) = progress {
            listener.call_method1("progress", progress)?;
        }
        Ok(())
    }
}

/// Does `work` without the GIL, and tells `listener` how it goes.
pub(crate) fn run<T: Send + 'static>(
    listener: &Bound<PyAny>,
    work: impl FnOnce(&Job) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let py = listener.py();
    let job = Arc::new(Job::default());
    let (sender, receiver) = mpsc::channel();
    let shared_job = Arc::clone(&job);
    let worker = thread::Builder::new().spawn(move || drop(sender.send(work(&shared_job))))?;
    let receiver = Mutex::new(receiver);
    let receive = |limit| {
        py.detach(|| receiver.lock().unwrap_or_else(PoisonError::into_inner).recv_timeout(limit))
    };
    loop {
        let received = receive(POLL);
        if let Err(error) = py.check_signals().and_then(|()| job.show(listener)) {
            job.cancel.store(true, Ordering::Relaxed);
            drop(receive(GRACE));
            return Err(error);
        }
        match received {
            Ok(outcome) => return outcome.map_err(exception),
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return Err(fault_of(worker)),
        }
    }
}

/// A panic as an ordinary exception.
fn fault_of(worker: thread::JoinHandle<()>) -> PyErr {
    let panic = worker.join().err();
    let cause = panic.as_ref().and_then(|panic| panic.downcast_ref::<String>());
    exception(Error::failure(format!("arena failed: {}", cause.map_or("", String::as_str))))
}
