//! Waiting for the queue to empty, without burdening a controller that everyone shares.

use std::thread;
use std::time::{Duration, Instant};

use super::queue::{Queue, Task};
use crate::{Error, tell};

const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);
/// A busy controller often fails to answer, so only this many failures in a row count.
const PATIENCE: u32 = 10;

/// Returns once no shard is waiting or running.
pub(super) fn until_empty(queue: &Queue) -> Result<(), Error> {
    let (start, mut failures, mut last_status) = (Instant::now(), 0, String::new());
    loop {
        match queue.tasks() {
            Ok(tasks) if tasks.is_empty() => return Ok(()),
            Ok(tasks) => {
                failures = 0;
                let status = status(&tasks);
                if status != last_status {
                    tell(&status);
                    last_status = status;
                }
            }
            Err(error) if failures + 1 == PATIENCE => {
                let error = error.to_string();
                return Err(Error::failure(format!("{}\n{}", error.trim_end(), way_back(queue))));
            }
            Err(_) => failures += 1,
        }
        thread::sleep((start.elapsed() / 5).clamp(SHORTEST_PAUSE, LONGEST_PAUSE));
    }
}

/// What to tell a user when the waiting ends before the jobs do.
pub(super) fn way_back(Queue { name }: &Queue) -> String {
    format!(
        "The jobs go on. Run the same command to wait for them again, or end them with: \
         scancel --name={name}"
    )
}

fn status(tasks: &[Task]) -> String {
    let pending: Vec<&Task> = tasks.iter().filter(|task| task.is_pending).collect();
    let reason = pending.iter().map(|task| &task.reason).find(|&reason| reason != "None");
    let reason = reason.map_or(String::new(), |reason| format!(" ({reason})"));
    format!("Shards: {} running, {} waiting{reason}", tasks.len() - pending.len(), pending.len())
}
