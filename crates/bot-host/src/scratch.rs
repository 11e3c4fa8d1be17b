//! A folder for the temporary files of one host's bots.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::{env, fs, process};

/// Most runs need none, so it is only a name until somebody makes the folder.
pub(crate) struct Scratch {
    pub(crate) path: PathBuf,
}

impl Scratch {
    pub(crate) fn new() -> Self {
        let random = RandomState::new().hash_one(process::id());
        Self { path: env::temp_dir().join(format!("arena-{random:016x}")) }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.path);
    }
}
