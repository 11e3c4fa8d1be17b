//! The kernel's limit on a process's data leaves out shared memory, so we look at that ourselves.

use std::fs;
use std::time::{Duration, Instant};

const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_millis(20);

pub(super) struct MemoryWatch {
    limit: Option<u64>,
    last_look: Instant,
}

impl MemoryWatch {
    pub(super) fn new(limit: Option<u64>) -> Self {
        Self { limit, last_look: Instant::now() }
    }

    /// The limit, if it is time for a look and `root` or a descendant holds more.
    pub(super) fn exceeded_by(&mut self, root: u32) -> Option<u64> {
        let limit = self.limit.filter(|_| self.last_look.elapsed() >= PAUSE_BETWEEN_LOOKS)?;
        self.last_look = Instant::now();
        let mut pending = vec![root];
        while let Some(process) = pending.pop() {
            if bytes_held(process) > limit {
                return Some(limit);
            }
            pending.extend(children(process));
        }
        None
    }
}

fn bytes_held(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kilobytes = |line: &str| {
        let amount = line.strip_prefix("RssAnon:").or(line.strip_prefix("RssShmem:"))?;
        amount.trim_end_matches("kB").trim().parse::<u64>().ok()
    };
    status.lines().filter_map(kilobytes).sum::<u64>() << 10
}

fn children(process: u32) -> Vec<u32> {
    let list = fs::read_to_string(format!("/proc/{process}/task/{process}/children"));
    list.unwrap_or_default().split(' ').filter_map(|number| number.parse().ok()).collect()
}
