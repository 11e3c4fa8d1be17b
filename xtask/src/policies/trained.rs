//! A file whose training is too long to repeat on every run.
//!
//! A *seal* beside it holds its checksum, and that of the result of a short start of the training,
//! which nearly any change to the training alters. The file is stale if its seal does not match.

use std::fs;
use std::path::Path;

use anyhow::Result;

use super::{Options, State, store};

pub(super) struct Trained {
    /// From the workspace's root. The seal has the extension `seal`.
    pub(super) path: &'static str,
    /// The first line of the seal: the name and the version of its format.
    pub(super) seal_heading: &'static str,
    /// The file's bytes after a few seconds of the training.
    pub(super) start: fn() -> Vec<u8>,
    /// The file's bytes after the whole training, which shows its own progress.
    pub(super) train: fn() -> Vec<u8>,
    /// What the bot scores, with the file that is built into this program.
    pub(super) score: fn() -> Result<String>,
}

impl Trained {
    pub(super) fn update(&self, path: &Path, options: &Options) -> Result<(State, String)> {
        eprintln!("  repeating the start of the training");
        let start = crc32fast::hash(&(self.start)());
        let seal_of = |bytes: &[u8]| {
            format!("{}\n{start:08x} {:08x}\n", self.seal_heading, crc32fast::hash(bytes))
        };
        let seal_path = path.with_extension("seal");
        if options.trains() {
            let trained = (self.train)();
            let state = store(path, &trained, options.check)?;
            store(&seal_path, seal_of(&trained).as_bytes(), options.check)?;
            if state == State::Changed {
                return Ok((state, "the next run builds it in, and scores it".to_owned()));
            }
            if state == State::Stale {
                return Ok((state, (self.score)()?));
            }
        }
        let seal = seal_of(&fs::read(path).unwrap_or_default());
        let is_sealed = fs::read_to_string(seal_path).is_ok_and(|it| it.lines().eq(seal.lines()));
        Ok((if is_sealed { State::Unchanged } else { State::Stale }, (self.score)()?))
    }
}

#[test]
fn a_stale_file_is_trained_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("weights.bin");
    let mut trained = Trained {
        path: "",
        seal_heading: "seal 1",
        start: || b"start".to_vec(),
        train: || b"whole".to_vec(),
        score: || Ok(String::new()),
    };
    let state = |trained: &Trained, train| {
        trained.update(&path, &Options { train, ..Options::default() }).unwrap().0
    };
    assert_eq!(state(&trained, false), State::Stale);
    assert!(!path.exists());
    assert_eq!(state(&trained, true), State::Changed);
    assert_eq!(state(&trained, false), State::Unchanged);
    trained.start = || b"another start".to_vec();
    assert_eq!(state(&trained, false), State::Stale);
}
