//! Keeping a second writer out of a journal, where the file system can.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use super::Problem;

/// Opens or makes a file for one writer. The system releases the lock however the process ends, so
/// none is ever stale.
///
/// # Errors
/// If it cannot be opened, or another process holds it.
#[doc(hidden)] // Shared with arena-contest, and no part of our interface.
pub fn lock(path: &Path) -> Result<File, Problem> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Problem::Read(io::Error::other("a journal must be an ordinary file")));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = file.map_err(Problem::Read)?;
    match file.try_lock() {
        Err(refusal) if is_held_by_another(&refusal) => Err(Problem::Locked),
        // Some clusters' file systems have no locks, and a journal is needed there most of all.
        // Each says so with an error of its own, and a broken disk shows at the next read.
        _ => Ok(file),
    }
}

fn is_held_by_another(refusal: &TryLockError) -> bool {
    match refusal {
        TryLockError::WouldBlock => true,
        // A network drive may build on `fcntl`, which is allowed to report a conflict as EACCES.
        TryLockError::Error(error) => error.kind() == io::ErrorKind::PermissionDenied,
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    fn failure(code: i32) -> TryLockError {
        TryLockError::Error(io::Error::from_raw_os_error(code))
    }

    #[test]
    fn a_file_system_without_locks_is_not_another_writer() {
        let codes =
            [("EINVAL", 22), ("ENOLCK", 37), ("ENOSYS", 38), ("EOPNOTSUPP", 95), ("ENOTSUPP", 524)];
        for (name, code) in codes {
            assert!(!is_held_by_another(&failure(code)), "{name}");
        }
    }

    #[test]
    fn a_conflict_is_another_writer() {
        const EACCES: i32 = 13;
        assert!(is_held_by_another(&TryLockError::WouldBlock));
        assert!(is_held_by_another(&failure(EACCES)));
    }
}
