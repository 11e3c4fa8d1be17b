//! Independent jobs on several threads.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::event::{Event, Observer};

/// Does `work` for each job, and gives the outcomes in order. `unit` names the jobs that are done.
pub(crate) fn map<J: Send, T: Send>(
    jobs: Vec<J>,
    threads: Option<NonZeroUsize>,
    unit: &'static str,
    observer: Observer,
    work: impl Fn(J) -> T + Sync,
) -> Vec<T> {
    let total = jobs.len();
    let threads = threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
    let report = |done| observer(Event::Progress { done, total: total as u64, unit });
    report(0);

    let mut outcomes: Vec<Option<T>> = jobs.iter().map(|_| None).collect();
    let queue = Mutex::new(jobs.into_iter().zip(&mut outcomes));
    let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let done = AtomicU64::new(0);
    let worker = || {
        while let Some((job, outcome)) = next_job() {
            *outcome = Some(work(job));
            report(done.fetch_add(1, Relaxed) + 1);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(total) {
            // A system that refuses a thread only makes this slower.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    outcomes.into_iter().flatten().collect()
}
