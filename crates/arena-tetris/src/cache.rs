//! Policies that were solved before, in the user's cache folder.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use arena_contest::{Error, Event, Observer, cache_folder};
use atomic_write_file::AtomicWriteFile;
use tetris_mdp::Policy;
use tetris_rules::Tetris;

use crate::recipe::Recipe;

/// The policy from the cache, or else newly solved. A cache that does not work only costs time.
pub(crate) fn policy(recipe: Recipe, game: &Tetris, observer: Observer) -> Result<Policy, Error> {
    let solve = || recipe.solve(game, observer).map(|(policy, _)| policy);
    let warn = |text: &str| observer(Event::Warning(text));
    let Some(folder) = cache_folder("tetris") else { return solve() };
    let path = folder.join(recipe.file_name(game));
    let load = || {
        let policy = Policy::read_for(File::open(&path).ok()?, game).ok()?;
        recipe.made(&policy).then_some(policy)
    };
    if let Some(policy) = load() {
        return Ok(policy);
    }
    // If this fails, so does storing, which then says why.
    let _ = fs::create_dir_all(&folder);
    let _lock = lock(&path, warn);
    // Another process may have solved it while this one waited.
    if let Some(policy) = load() {
        return Ok(policy);
    }
    if path.exists() {
        warn(&format!("{} cannot be used, so it is being solved again", path.display()));
    }
    let policy = solve()?;
    if let Err(error) = store(&policy, &path) {
        warn(&format!(
            "the policy is not cached in {}: {error}; ARENA_CACHE_DIR sets another folder",
            folder.display()
        ));
    }
    Ok(policy)
}

fn store(policy: &Policy, path: &Path) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(&policy.to_bytes())?;
    file.commit()
}

/// Waits for the right to solve `policy`. The system releases it even if its holder is killed.
fn lock(policy: &Path, warn: impl Fn(&str)) -> Option<File> {
    // Windows cannot lock a file that is open only for appending.
    let file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(policy.with_extension("lock"))
        .ok()?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        warn(&format!("waiting for another process to solve {}", policy.display()));
        file.lock().ok()?;
    }
    Some(file)
}
