//! A tuning's journal. The search follows from its seed and its results, so only those are kept.

use std::collections::{BTreeMap, VecDeque};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::scores::Scores;
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::line_file::LineFile;
use crate::series::seed_or_random;

const FORMAT: &str = "arena-tuning";
const VERSION: u32 = 1;
const ADVICE: &str = "To start afresh, name another file or delete this one.";

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    seed: u64,
    identity: BTreeMap<String, String>,
}

/// Some candidates' results on the boards from `seed` on.
#[derive(Serialize, Deserialize)]
pub(super) struct Batch {
    pub(super) seed: u64,
    pub(super) bots: Vec<String>,
    pub(super) scores: Vec<Scores>,
}

pub(super) struct TuningJournal {
    pub(super) seed: u64,
    file: Option<LineFile>,
    earlier: VecDeque<Batch>,
}

impl TuningJournal {
    /// Opens or begins the journal at `path`. With no path, nothing is kept.
    pub(super) fn open(
        path: Option<&Path>,
        identity: BTreeMap<String, String>,
        seed: Option<u64>,
        observer: Observer,
    ) -> Result<Self, Error> {
        let mut journal = Self { seed: seed_or_random(seed), file: None, earlier: VecDeque::new() };
        let Some(path) = path else { return Ok(journal) };
        let refuse = |cause: String| Error::input(format!("{} {cause}.\n{ADVICE}", path.display()));
        let damaged = |error| refuse(format!("is damaged: {error}"));
        let (mut file, lines) = LineFile::open(path, FORMAT, VERSION)?;
        if let Some((first, batches)) = lines.split_first() {
            let header: Header = serde_json::from_str(first).map_err(damaged)?;
            if let Some(what) = header.difference(&identity, seed) {
                return Err(refuse(format!("is of another tuning: {what} differs")));
            }
            journal.seed = header.seed;
            journal.earlier = batches
                .iter()
                .map(|line| serde_json::from_str(line))
                .collect::<Result<_, _>>()
                .map_err(damaged)?;
            observer(Event::Notice(&format!("Resuming {}.", path.display())));
        } else {
            file.append(&Header {
                format: FORMAT.to_owned(),
                version: VERSION,
                seed: journal.seed,
                identity,
            })?;
        }
        Ok(Self { file: Some(file), ..journal })
    }

    /// The results of the next batch, if an earlier run played it.
    pub(super) fn recall(
        &mut self,
        seed: u64,
        bots: &[String],
        boards: usize,
    ) -> Result<Option<Vec<Scores>>, Error> {
        let Some(batch) = self.earlier.pop_front() else { return Ok(None) };
        let is_whole = batch.scores.len() == bots.len()
            && batch.scores.iter().all(|scores| scores.values.len() == boards);
        if batch.seed != seed || batch.bots != bots || !is_whole {
            return Err(Error::input(format!("the journal's search is not this one.\n{ADVICE}")));
        }
        Ok(Some(batch.scores))
    }

    pub(super) fn append(&mut self, batch: &Batch) -> Result<(), Error> {
        self.file.as_mut().map_or(Ok(()), |file| file.append(batch))
    }
}

impl Header {
    /// The name of something in which this run differs.
    fn difference(&self, identity: &BTreeMap<String, String>, seed: Option<u64>) -> Option<String> {
        if seed.is_some_and(|seed| seed != self.seed) {
            return Some("--seed".to_owned());
        }
        let mut names = identity.keys().chain(self.identity.keys());
        names.find(|&name| identity.get(name) != self.identity.get(name)).cloned()
    }
}
