//! Work on many threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Does `work` for each job, until they run out or one fails. Jobs start in order.
pub(crate) fn for_each<J, E: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    work: impl Fn(J) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let queue = Mutex::new((jobs.fuse(), Ok(())));
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || match &mut *lock() {
        (jobs, Ok(())) => jobs.next(),
        (_, Err(_)) => None,
    };
    let worker = || {
        if let Err(error) = std::iter::from_fn(next).try_for_each(&work)
            && let (_, outcome @ Ok(())) = &mut *lock()
        {
            *outcome = Err(error);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // A system that refuses a thread only makes the run slower.
            if thread::Builder::new().spawn_scoped(scope, worker).is_err() {
                break;
            }
        }
        worker();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).1
}
