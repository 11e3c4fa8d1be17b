//! How long a bot's threads have waited for a core. Only Linux tells; elsewhere none is followed.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::Duration;

/// Each one followed costs a system call a turn.
const MOST_THREADS: usize = 12;

#[derive(Default)]
pub(super) struct ThreadTimes {
    processes: Vec<u32>,
    threads: Vec<Thread>,
}

struct Thread {
    folder: PathBuf,
    schedstat: File,
    waited_before: u64,
    /// Its time on a core at the last look, if there was one since the clock started.
    ran: Option<u64>,
}

impl ThreadTimes {
    /// Follows the threads of `bot_pid`, or else of `root` and its descendants.
    pub(super) fn of(root: u32, bot_pid: Option<u32>) -> Self {
        // A number from inside a sandbox may mean nothing out here.
        let bot_pid = bot_pid.filter(|&bot_pid| bot_pid == root || parent(bot_pid) == Some(root));
        let processes = bot_pid.map_or_else(|| process_tree(root), |bot_pid| vec![bot_pid]);
        let mut times = Self { processes, threads: Vec::new() };
        times.find_threads();
        times
    }

    /// Forgets the threads that have ended, and follows those that have started.
    fn find_threads(&mut self) {
        self.threads.retain(|thread| thread.read().is_some());
        let folders =
            self.processes.iter().flat_map(|process| entries(&format!("/proc/{process}/task")));
        for folder in folders {
            let is_new = self.threads.iter().all(|thread| thread.folder != folder);
            if is_new
                && self.threads.len() < MOST_THREADS
                && let Ok(schedstat) = File::open(folder.join("schedstat"))
            {
                self.threads.push(Thread { folder, schedstat, waited_before: 0, ran: None });
            }
        }
    }

    /// The number of the one thread that is followed, if there is just one.
    pub(super) fn only_thread(&self) -> Option<u32> {
        let [thread] = &self.threads[..] else { return None };
        thread.folder.file_name()?.to_str()?.parse().ok()
    }

    pub(super) fn start_clock(&mut self) {
        for thread in &mut self.threads {
            thread.waited_before = thread.read().unwrap_or_default().1;
            thread.ran = None;
        }
    }

    /// The longest that a thread has waited since the clock started. The kernel adds a wait only
    /// once it is over, so this is `None` if the bot wants to run and has not since the last look.
    pub(super) fn core_wait(&mut self) -> Option<Duration> {
        // This is asked only of a bot that seems late, so a quick one pays nothing for the search.
        self.find_threads();
        let wants_to_run = self.threads.iter().any(Thread::wants_to_run);
        let mut has_run = false;
        let mut longest = 0;
        for thread in &mut self.threads {
            let Some((ran, waited)) = thread.read() else { continue };
            has_run |= thread.ran.replace(ran).is_some_and(|before| before < ran);
            longest = longest.max(waited.saturating_sub(thread.waited_before));
        }
        (has_run || !wants_to_run).then_some(Duration::from_nanos(longest))
    }
}

/// A process and its descendants, which are numbered after it unless the numbers have wrapped.
fn process_tree(root: u32) -> Vec<u32> {
    let processes = entries("/proc").filter_map(|path| path.file_name()?.to_str()?.parse().ok());
    let mut process_tree = vec![root];
    for process in processes.filter(|&process| process > root) {
        if parent(process).is_some_and(|parent| process_tree.contains(&parent)) {
            process_tree.push(process);
        }
    }
    process_tree
}

fn parent(process: u32) -> Option<u32> {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    status.rsplit_once(") ")?.1.split(' ').nth(1)?.parse().ok()
}

fn entries(folder: &str) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

impl Thread {
    /// The nanoseconds that it has spent on a core, and waiting for one.
    fn read(&self) -> Option<(u64, u64)> {
        let mut text = [0; 80];
        let length = self.schedstat.read_at(&mut text, 0).ok()?;
        let mut numbers = str::from_utf8(&text[..length]).ok()?.split(' ').map(str::parse);
        numbers.next()?.ok().zip(numbers.next()?.ok())
    }

    fn wants_to_run(&self) -> bool {
        let status = fs::read_to_string(self.folder.join("stat")).unwrap_or_default();
        status.rsplit_once(") ").is_some_and(|(_, state)| state.starts_with('R'))
    }
}
