//! Ctrl-C during a long run.

use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, process, thread};

use super::printing::warn;

/// The status of a command that Ctrl-C ended, by the shells' convention.
const STATUS: i32 = 130;
const POLL: Duration = Duration::from_millis(20);

static IS_EXPECTED: AtomicBool = AtomicBool::new(false);
/// Set once the user has pressed Ctrl-C.
pub(crate) static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Does `work`, unless Ctrl-C comes first. Then `before_exit` runs and the process ends, without
/// waiting for games that may take hours. The host ends the bots' processes.
pub(crate) fn unless_interrupted<T: Send>(
    work: impl FnOnce() -> T + Send,
    before_exit: impl FnOnce(),
) -> T {
    IS_EXPECTED.store(true, SeqCst);
    listen();
    thread::scope(|scope| {
        // The sender is dropped when the work ends, even by a panic.
        let (working, ended) = mpsc::channel::<()>();
        let worker = scope.spawn(move || {
            let _working = working;
            work()
        });
        while ended.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
            if INTERRUPTED.load(SeqCst) {
                break;
            }
        }
        IS_EXPECTED.store(false, SeqCst);
        if INTERRUPTED.load(SeqCst) {
            before_exit();
            process::exit(STATUS);
        }
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// Does `work` on this thread. Ctrl-C ends the process, after this `advice`.
pub(crate) fn until_interrupted<T>(work: impl FnOnce() -> T, advice: &str) -> T {
    thread::scope(|scope| {
        let (working, ended) = mpsc::channel::<()>();
        let wait_for_work = move || ended.recv().unwrap_or_default();
        scope.spawn(|| {
            unless_interrupted(wait_for_work, || warn(&format!("interrupted: {advice}")));
        });
        let outcome = work();
        drop(working);
        outcome
    })
}

fn listen() {
    static LISTENING: Once = Once::new();
    let handler = || {
        // A second Ctrl-C, or one after the games, ends the program at once.
        if INTERRUPTED.swap(true, SeqCst) || !IS_EXPECTED.load(SeqCst) {
            process::exit(STATUS);
        }
    };
    LISTENING.call_once(|| {
        if let Err(error) = ctrlc::set_handler(handler) {
            warn(&format!("Ctrl-C will not print the results so far: {error}"));
        }
    });
}
