//! How much memory this process may take.

use std::fs;

/// What to assume on a system that does not say.
const ASSUMED: u64 = 8_000_000_000;

/// The least of the machine's free memory, its container's limit and this process's, in bytes.
pub(crate) fn available() -> u64 {
    let limits = [
        number_after("/proc/meminfo", "MemAvailable:").map(|kilobytes| kilobytes * 1024),
        number_after("/proc/self/limits", "Max address space"),
        number_after("/sys/fs/cgroup/memory.max", ""),
        number_after("/sys/fs/cgroup/memory/memory.limit_in_bytes", ""),
    ];
    limits.into_iter().flatten().min().unwrap_or(ASSUMED)
}

fn number_after(path: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
