//! The files that bots turn out to use, which are known in full only once they have played.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::wording::difference;

/// What is known of the files that a run's bots use.
///
/// Different games may use different files, so two runs differ only by a file that both have read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sources {
    /// The fingerprint of each file that was read. One that changed during the run has several.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub read: BTreeMap<String, BTreeSet<String>>,
    /// Those of the files that a bot also writes. They are never compared.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub written: BTreeSet<String>,
    /// The reasons why there may be other files, in words.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unseen: BTreeSet<String>,
}

impl Sources {
    /// Adds all that `other` knows.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn add(&mut self, other: &Self) {
        for (file, fingerprints) in &other.read {
            self.read.entry(file.clone()).or_default().extend(fingerprints.iter().cloned());
        }
        self.written.extend(other.written.iter().cloned());
        self.unseen.extend(other.unseen.iter().cloned());
    }

    /// The files that were read in several versions, though no bot writes them.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn changed(&self) -> impl Iterator<Item = &str> {
        let several = self.read.iter().filter(|(_, fingerprints)| fingerprints.len() > 1);
        several.map(|(file, _)| file.as_str()).filter(|&file| !self.written.contains(file))
    }

    /// What is left of these once the `known` ones are taken away.
    pub(super) fn without(&self, known: &Self) -> Self {
        let mut read = self.read.clone();
        read.retain(|file, fingerprints| {
            !known.read.get(file).is_some_and(|known| fingerprints.is_subset(known))
        });
        Self { read, written: &self.written - &known.written, unseen: &self.unseen - &known.unseen }
    }

    /// How the files that both have read differ from the `expected` ones.
    pub(super) fn differences(&self, expected: &Self) -> Vec<String> {
        self.read.keys().filter_map(|file| self.difference(file, expected)).collect()
    }

    pub(super) fn difference(&self, file: &str, expected: &Self) -> Option<String> {
        let its = self.read.get(file)?;
        let ours = expected.read.get(file)?;
        if its == ours || self.written.contains(file) || expected.written.contains(file) {
            return None;
        }
        let listed = |set: &BTreeSet<String>| Vec::from_iter(set.iter().cloned()).join(" and ");
        Some(difference(&format!("file {file}"), &listed(its), &listed(ours)))
    }
}
