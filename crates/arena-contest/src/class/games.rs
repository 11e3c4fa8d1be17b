//! A class's games, each kept under a key that changes with anything that could change its result.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use game_core::{Game, Record};
use match_runner::{Entrant, Ledger, Report, Shard};
use serde::{Deserialize, Serialize};

use super::entry::from_root;
use super::submission::Submission;
use crate::conditions::{Conditions, empty_ledger, play_missing};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::identity::fingerprint;
use crate::line_file::LineFile;
use crate::results::without_folders;
use crate::series::{explain, seed_or_random};

const FORMAT: &str = "arena-class";
const VERSION: u32 = 1;

/// A team's entry, loaded.
pub(super) struct Player<G> {
    pub(super) entrant: Entrant<G>,
    /// A text that changes with any of the team's files.
    version: String,
    root: PathBuf,
}

impl<G: Game> Player<G> {
    /// `entrant` has the name of its file.
    pub(super) fn new(submission: &Submission, entrant: Entrant<G>) -> Self {
        let version =
            format!("{:?} {:?} {}", submission.team, entrant.name(), submission.fingerprint());
        Self { entrant, version, root: submission.root.clone() }
    }

    pub(super) fn named(self, name: &str) -> Self {
        Self { entrant: self.entrant.named(name), ..self }
    }
}

/// One game of a class.
pub(super) struct ClassGame {
    pub(super) key: String,
    /// The contest's entrant in each measured seat.
    pub(super) lineup: Vec<usize>,
    /// The bot in each of those seats: a team's index, or a reference's after them.
    pub(super) bots: Vec<usize>,
    /// The name in every seat.
    pub(super) names: Vec<String>,
    pub(super) record: Record,
}

/// All the games of some players, and their report.
#[derive(Default)]
pub(super) struct ClassGames {
    pub(super) games: Vec<ClassGame>,
    pub(super) report: Option<Report>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Line {
    /// A run begins. The last of these gives the next run its seed.
    Run {
        format: String,
        version: u32,
        seed: u64,
    },
    Game {
        key: String,
        record: Record,
    },
}

/// The games that this run and earlier ones have played.
pub(super) struct GameStore<'a, G> {
    pub(super) conditions: &'a Conditions<G>,
    pub(super) seed: u64,
    pub(super) played: u64,
    pub(super) reused: u64,
    pub(super) cancel: &'a AtomicBool,
    pub(super) observer: Observer<'a>,
    records: HashMap<String, Record>,
    file: LineFile,
}

impl<'a, G: Game> GameStore<'a, G> {
    pub(super) fn open(
        path: &Path,
        conditions: &'a Conditions<G>,
        seed: Option<u64>,
        cancel: &'a AtomicBool,
        observer: Observer<'a>,
    ) -> Result<Self, Error> {
        let (mut file, lines) = LineFile::open(path, FORMAT, VERSION)?;
        let mut earlier_seed = None;
        let mut records = HashMap::new();
        // A damaged line only means that its game is played again.
        for line in lines.iter().filter_map(|line| serde_json::from_str(line).ok()) {
            match line {
                Line::Run { seed, .. } => earlier_seed = Some(seed),
                Line::Game { key, record } => drop(records.insert(key, record)),
            }
        }
        let seed = seed_or_random(seed.or(earlier_seed));
        file.append(&Line::Run { format: FORMAT.to_owned(), version: VERSION, seed })?;
        Ok(Self { conditions, seed, played: 0, reused: 0, cancel, observer, records, file })
    }

    /// The games of these players on these boards. Only those that are not stored are played.
    pub(super) fn play(
        &mut self,
        players: &[Player<G>],
        seed: u64,
        boards: u32,
    ) -> Result<ClassGames, Error> {
        let conditions = self.conditions;
        let fewest = if conditions.is_duel && conditions.references.is_empty() { 2 } else { 1 };
        if players.len() < fewest {
            return Ok(ClassGames::default());
        }
        let entrants: Vec<Entrant<G>> =
            players.iter().map(|player| player.entrant.clone()).collect();
        let contest = || conditions.contest(entrants.clone(), seed, boards);
        let mut ledger = empty_ledger(&contest())?;
        let mut games = self.schedule(players, &ledger);
        let mut known = empty_ledger(&contest())?;
        for (number, game) in (0..).zip(&games) {
            let is_reused =
                self.records.get(&game.key).is_some_and(|record| known.add(number, record).is_ok());
            self.reused += u64::from(is_reused);
        }

        let Self { records, file, played, observer, .. } = self;
        let total = known.remaining(Shard::WHOLE);
        let mut done = 0;
        observer(Event::Progress { done, total, unit: "games" });
        play_missing(contest(), known, self.cancel, *observer, |number, record| {
            let game = &games[number as usize];
            let record = for_keeping(record, game, players);
            file.append(&Line::Game { key: game.key.clone(), record: record.clone() })?;
            records.insert(game.key.clone(), record);
            done += 1;
            observer(Event::Progress { done, total, unit: "games" });
            Ok(())
        })?;
        *played += done;

        // New games go the same way as stored ones, so that a rerun gives what a fresh run does.
        for (number, game) in (0..).zip(&mut games) {
            game.record = self.records[&game.key].clone();
            ledger.add(number, &game.record).map_err(explain::<G>)?;
        }
        Ok(ClassGames { games, report: ledger.report() })
    }

    /// The games in the order of their numbers, each with an empty record.
    fn schedule(&self, players: &[Player<G>], ledger: &Ledger) -> Vec<ClassGame> {
        let conditions = self.conditions;
        let rules = fingerprint::of_text(&format!(
            "{} {:?}",
            env!("CARGO_PKG_VERSION"),
            conditions.identity
        ));
        let versions =
            players.iter().map(|player| &player.version).chain(&conditions.reference_versions);
        let versions: Vec<&String> = versions.collect();
        let schedule = ledger.schedule();
        let game = |number| {
            let (seed, lineup) = ledger.seed_and_lineup(number);
            let bots: Vec<usize> =
                lineup.iter().map(|&entrant| conditions.bot_of(entrant)).collect();
            let seated: Vec<&String> = bots.iter().map(|&bot| versions[bot]).collect();
            let opponent = schedule.opponents.get(lineup[0]);
            let names = lineup.iter().map(|&entrant| &schedule.bots[entrant]).chain(opponent);
            ClassGame {
                key: fingerprint::of_text(&format!("{rules} {seed} {seated:?} {opponent:?}"))
                    .replace(':', "-"),
                lineup: lineup.to_vec(),
                bots,
                names: names.cloned().collect(),
                record: Record::new(seed, false, Vec::new()),
            }
        };
        (0..ledger.remaining(Shard::WHOLE)).map(game).collect()
    }
}

/// The record without what was printed, and without the folders of this run.
fn for_keeping<G>(record: &Record, game: &ClassGame, players: &[Player<G>]) -> Record {
    let mut record = record.clone();
    for (index, seat) in record.seats.iter_mut().enumerate() {
        seat.printed.clear();
        let player = game.bots.get(index).and_then(|&bot| players.get(bot));
        for incident in &mut seat.incidents {
            incident.cause = match player {
                Some(player) => from_root(&incident.cause, &player.root),
                None => without_folders(&incident.cause),
            };
        }
    }
    record
}
