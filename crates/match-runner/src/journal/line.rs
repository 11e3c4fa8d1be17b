//! What each line holds.

use std::borrow::Cow;

use game_core::{Faults, Incident, Outcome, Record, SeatRecord};
use serde::{Deserialize, Serialize};

use super::format::VERSION;
use super::{Header, Sources};

#[derive(Serialize)]
pub(super) struct HeaderLine<'a> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    header: &'a Header,
}

impl<'a> HeaderLine<'a> {
    pub(super) fn new(header: &'a Header) -> Self {
        Self { format: "arena-journal", version: VERSION, header }
    }
}

/// The contest has grown to this many boards.
#[derive(Serialize, Deserialize)]
pub(super) struct ExtensionLine {
    pub(super) boards: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GameLine<'a> {
    pub(super) game: u64,
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    cut: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    stalled: bool,
    seats: Vec<SeatEntry<'a>>,
    /// What no earlier line says of the bots' files.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) sources: Sources,
}

#[derive(Serialize, Deserialize)]
struct SeatEntry<'a> {
    metrics: Cow<'a, [f64]>,
    #[serde(default, skip_serializing_if = "is_default")]
    outcome: Option<Outcome>,
    think_seconds: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    faults: Faults,
    #[serde(default, skip_serializing_if = "is_default")]
    incidents: Cow<'a, [Incident]>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl<'a> GameLine<'a> {
    pub(super) fn new(game: u64, record: &'a Record, sources: Sources) -> Self {
        let seat = |seat: &'a SeatRecord| SeatEntry {
            metrics: Cow::from(&seat.metrics),
            outcome: seat.outcome,
            think_seconds: seat.think_seconds,
            faults: seat.faults,
            incidents: Cow::from(&seat.incidents),
        };
        Self {
            game,
            seed: record.seed,
            cut: record.cut,
            stalled: record.stalled,
            seats: record.seats.iter().map(seat).collect(),
            sources,
        }
    }

    pub(super) fn into_record(self) -> Record {
        let seat = |seat: SeatEntry| {
            let mut record = SeatRecord::default();
            record.metrics = seat.metrics.into_owned();
            record.outcome = seat.outcome;
            record.faults = seat.faults;
            record.incidents = seat.incidents.into_owned();
            record.think_seconds = seat.think_seconds;
            record
        };
        let mut record =
            Record::new(self.seed, self.cut, self.seats.into_iter().map(seat).collect());
        record.stalled = self.stalled;
        record
    }
}
