//! What Python bots do with files while they play, as `arena_audit.py` reports it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;
use serde_json::Value;

/// One thing that a Python bot did with files.
#[doc(hidden)] // For arena-contest, and no part of our interface.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct FileUse {
    /// The bot's file, as it was given to the host.
    pub bot: PathBuf,
    /// What it did. A relative path in it starts from the bot's folder.
    pub access: Access,
}

/// The ways in which a bot uses files.
#[doc(hidden)] // Likewise.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Access {
    /// It imported or read this file, or tried to.
    Read(PathBuf),
    /// It wrote, replaced or removed this file.
    Write(PathBuf),
    /// It started another program, whose own files cannot be seen.
    Run {
        /// The program and its arguments, as a shell would take them.
        command: String,
        /// The folder in which it started.
        folder: PathBuf,
    },
    /// It did something else that hides what it depends on, such as "uses onnxruntime".
    Unseen(String),
}

/// The uses that a host's bots have reported, and that nobody has taken yet.
#[derive(Default)]
pub(crate) struct FileLog {
    is_on: AtomicBool,
    uses: Mutex<BTreeSet<FileUse>>,
}

impl FileLog {
    pub(crate) fn turn_on(&self) {
        self.is_on.store(true, Ordering::Relaxed);
    }

    /// Where `bot` reports to, if the log is on.
    pub(crate) fn reporter(self: &Arc<Self>, bot: &Path) -> Option<Reporter> {
        let is_on = self.is_on.load(Ordering::Relaxed);
        is_on.then(|| Reporter { log: Arc::clone(self), bot: bot.to_owned() })
    }

    pub(crate) fn take(&self) -> Vec<FileUse> {
        std::mem::take(&mut *self.uses()).into_iter().collect()
    }

    fn uses(&self) -> MutexGuard<'_, BTreeSet<FileUse>> {
        self.uses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Enters one bot's reports in the log.
pub(crate) struct Reporter {
    log: Arc<FileLog>,
    bot: PathBuf,
}

impl Reporter {
    pub(crate) fn report(&self, access: Value) {
        let unreadable = |_| Access::Unseen("uses a file that arena cannot name".to_owned());
        let access = serde_json::from_value(access).unwrap_or_else(unreadable);
        self.log.uses().insert(FileUse { bot: self.bot.clone(), access });
    }
}
