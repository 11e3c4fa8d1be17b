//! A folder for the temporary files of one host's bots.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, fs, io, process};

/// Most runs need none, so it is only a name until somebody makes the folder.
pub(crate) struct Scratch {
    pub(crate) path: PathBuf,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        let random = RandomState::new().hash_one(process::id());
        Self { path: env::temp_dir().join(format!("arena-{random:016x}")) }
    }

    /// Makes the folder, which no other user may enter.
    pub(crate) fn create(&self) -> io::Result<&Path> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.path)?;
        Ok(&self.path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
