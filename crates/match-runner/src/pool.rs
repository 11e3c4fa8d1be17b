//! Work on many threads, with the results handed over in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

/// Computes `work(0)` to `work(count - 1)` and passes them to `accept` in that order, until it
/// breaks. So whatever `accept` builds is the same on any number of threads.
pub(crate) fn run_in_order<T: Send, B: Send>(
    count: u64,
    threads: usize,
    work: impl Fn(u64) -> T + Sync,
    accept: impl FnMut(T) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    let next_job = AtomicU64::new(0);
    let queue = Mutex::new(Queue {
        accept,
        due: 0,
        early: BTreeMap::new(),
        flow: ControlFlow::Continue(()),
    });
    let worker = || {
        loop {
            let job = next_job.fetch_add(1, Ordering::Relaxed);
            if job >= count {
                break;
            }
            let result = work(job);
            // The lock is poisoned only if `accept` panicked, which the scope passes on.
            let Ok(mut queue) = queue.lock() else { break };
            queue.deliver(job, result);
            if queue.flow.is_break() {
                break;
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..count.min(threads as u64) {
            // A system that refuses a thread only makes the run slower.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
    queue.into_inner().expect("a panic has left through the scope").flow
}

struct Queue<T, B, F> {
    accept: F,
    due: u64,
    /// Results that wait for an earlier job to finish.
    early: BTreeMap<u64, T>,
    flow: ControlFlow<B>,
}

impl<T, B, F: FnMut(T) -> ControlFlow<B>> Queue<T, B, F> {
    fn deliver(&mut self, job: u64, result: T) {
        self.early.insert(job, result);
        while self.flow.is_continue()
            && let Some(result) = self.early.remove(&self.due)
        {
            self.flow = (self.accept)(result);
            self.due += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn results_arrive_in_order_and_stop_at_a_break() {
        // Job 0 cannot finish until the other thread has run ahead to job 5.
        let meeting = Barrier::new(2);
        let work = |job| {
            if job == 0 || job == 5 {
                meeting.wait();
            }
            job
        };
        let mut seen = Vec::new();
        let flow = run_in_order(100, 2, work, |job| {
            seen.push(job);
            if job == 7 { ControlFlow::Break("seven") } else { ControlFlow::Continue(()) }
        });
        assert_eq!(flow, ControlFlow::Break("seven"));
        assert_eq!(seen, [0, 1, 2, 3, 4, 5, 6, 7]);
    }
}
