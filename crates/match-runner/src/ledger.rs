//! The results of a contest so far. They may come in any order, and give the same report.

use std::collections::BTreeMap;

use game_core::{Faults, Incident, Outcome, Record, SeatRecord};
use match_stats::{Hypothesis, Pentanomial};

use crate::schedule::Plan;
use crate::{Error, FirstFault, Played, Schedule, Shard};

/// Games are stored in pages of this many, each as large as the games that it has.
const PAGE: u64 = 64;

/// Whether sums of the squares of a record's figures stay finite.
pub(crate) fn is_moderate(record: &Record) -> bool {
    let seats = record.seats.iter();
    seats
        .flat_map(|seat| seat.metrics.iter().chain([&seat.think_seconds]))
        .all(|x| x.abs() <= 1e100)
}

/// The results of a contest so far: a few numbers for each seat of each game.
pub struct Ledger {
    pub(crate) plan: Plan,
    pages: BTreeMap<u64, Page>,
    count: u64,
    /// For each entrant and then each opponent, its first fault of each kind, by game number.
    pub(crate) first_faults: Vec<Vec<(u64, FirstFault)>>,
    /// The boards that a sequential test has seen, without a gap and up to its decision.
    pub(crate) tested: Pentanomial,
    pub(crate) accepted: Option<Hypothesis>,
}

#[derive(Default)]
struct Page {
    /// One bit a game.
    played: u64,
    cut: u64,
    stalled: u64,
    seats: Vec<StoredSeat>,
    values: Vec<f64>,
}

impl Page {
    /// How many of its games come before this row.
    fn rank(&self, row: u64) -> usize {
        (self.played & ((1 << row) - 1)).count_ones() as usize
    }
}

/// One seat of one game, but for its metrics.
#[derive(Clone, Copy, Default)]
pub(crate) struct StoredSeat {
    pub(crate) outcome: Option<Outcome>,
    faults: [u32; 3],
    pub(crate) think_seconds: f64,
}

impl StoredSeat {
    pub(crate) fn faults(&self) -> Faults {
        let [timeout, crash, illegal] = self.faults.map(u64::from);
        Faults { timeout, crash, illegal }
    }
}

/// One stored game.
pub(crate) struct StoredGame<'a> {
    pub(crate) number: u64,
    pub(crate) cut: bool,
    pub(crate) stalled: bool,
    pub(crate) seats: &'a [StoredSeat],
    values: &'a [f64],
}

impl StoredGame<'_> {
    pub(crate) fn values(&self, seat: usize) -> &[f64] {
        let metrics = self.values.len() / self.seats.len();
        &self.values[seat * metrics..][..metrics]
    }

    fn seat_record(&self, index: usize) -> SeatRecord {
        let seat = &self.seats[index];
        let mut record = SeatRecord::default();
        record.metrics = self.values(index).to_vec();
        record.outcome = seat.outcome;
        record.faults = seat.faults();
        record.think_seconds = seat.think_seconds;
        record
    }
}

impl Ledger {
    /// A ledger with no results yet.
    ///
    /// # Errors
    /// If the schedule has no game, or too many entrants, or contradicts itself.
    pub fn new(schedule: Schedule) -> Result<Self, Error> {
        let first_faults = vec![Vec::new(); schedule.bots.len() + schedule.opponents.len()];
        let plan = Plan::new(schedule)?;
        Ok(Self {
            plan,
            pages: BTreeMap::new(),
            count: 0,
            first_faults,
            tested: [0; 5],
            accepted: None,
        })
    }

    /// The contest that it is for.
    pub fn schedule(&self) -> &Schedule {
        &self.plan.schedule
    }

    /// How many games it holds.
    pub fn played(&self) -> u64 {
        self.count
    }

    /// Whether it holds the game of this number.
    pub fn has(&self, number: u64) -> bool {
        self.get(number).is_some()
    }

    /// The numbers of a shard's games that are still to be played, in the order of play. There are
    /// none once a sequential test has decided.
    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = u64> {
        self.plan
            .order(shard)
            .take_while(|_| self.accepted.is_none())
            .filter(|&game| !self.has(game))
    }

    /// How many games [`missing`](Self::missing) gives.
    pub fn remaining(&self, shard: Shard) -> u64 {
        let held = self.numbers().filter(|&game| self.plan.is_in(shard, game)).count() as u64;
        if self.accepted.is_some() { 0 } else { self.plan.games_in(shard) - held }
    }

    /// The numbers of the games that it holds, in order.
    fn numbers(&self) -> impl Iterator<Item = u64> {
        self.pages.iter().flat_map(|(index, page)| {
            (0..PAGE).filter(|row| page.played >> row & 1 == 1).map(move |row| index * PAGE + row)
        })
    }

    /// Lengthens the contest, if it has fewer boards. No game's number changes.
    pub(crate) fn extend_to(&mut self, boards: u32) {
        self.plan.schedule.boards = self.plan.schedule.boards.max(boards);
    }

    /// A game's seed, and the entrant in each of its measured seats.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn seed_and_lineup(&self, number: u64) -> (u64, &[usize]) {
        (self.plan.seed(number), self.plan.lineup(number))
    }

    /// A game in words, such as `greedy against random on board 7`.
    pub fn describe(&self, number: u64) -> String {
        let names = self.plan.names(self.plan.lineup(number));
        format!("{} on board {}", names.join(" against "), self.plan.seed(number))
    }

    /// Enters the result of a game.
    ///
    /// # Errors
    /// If the game is already there, is not of this contest, or has a figure beyond 1e100.
    pub fn add(&mut self, number: u64, record: &Record) -> Result<(), Error> {
        let seats = self.plan.seats();
        let metrics = self.schedule().metrics.len();
        let is_measured = |seat: &SeatRecord| seat.metrics.len() == metrics;
        let fits = record.seats.len() == seats && record.seats.iter().all(is_measured);
        if number >= self.plan.games() || record.seed != self.plan.seed(number) || !fits {
            return Err(Error::Foreign(number));
        }
        if !is_moderate(record) {
            return Err(Error::Immoderate(number));
        }
        if self.has(number) {
            return Err(Error::Repeated(number));
        }

        let page = self.pages.entry(number / PAGE).or_default();
        let row = number % PAGE;
        page.played |= 1 << row;
        page.cut |= u64::from(record.cut) << row;
        page.stalled |= u64::from(record.stalled) << row;
        for (at, seat) in (page.rank(row) * seats..).zip(&record.seats) {
            let Faults { timeout, crash, illegal } = seat.faults;
            let faults =
                [timeout, crash, illegal].map(|count| count.try_into().unwrap_or(u32::MAX));
            let SeatRecord { outcome, think_seconds, .. } = *seat;
            page.seats.insert(at, StoredSeat { outcome, faults, think_seconds });
            page.values.splice(at * metrics..at * metrics, seat.metrics.iter().copied());
        }
        self.count += 1;
        for (index, seat) in record.seats.iter().enumerate() {
            for incident in &seat.incidents {
                self.keep_if_first_fault(number, index, incident);
            }
        }
        self.advance_sequential_test();
        Ok(())
    }

    fn keep_if_first_fault(&mut self, number: u64, seat: usize, incident: &Incident) {
        let lineup = self.plan.lineup(number);
        let whose = lineup.get(seat).copied().unwrap_or(self.schedule().bots.len() + lineup[0]);
        let rival =
            (self.plan.pairs.len() > 1).then(|| self.schedule().bots[lineup[1 - seat]].clone());
        let firsts = &mut self.first_faults[whose];
        firsts.retain(|(other, first)| first.incident.fault != incident.fault || *other < number);
        if firsts.iter().all(|(_, first)| first.incident.fault != incident.fault) {
            firsts.push((
                number,
                FirstFault {
                    seed: self.plan.seed(number),
                    seat,
                    rival,
                    incident: incident.clone(),
                },
            ));
            firsts.sort_by_key(|(number, first)| (*number, first.incident.turn));
        }
    }

    /// Boards are tested in order, so the decision does not depend on which game finished first.
    fn advance_sequential_test(&mut self) {
        let Some(sprt) = self.schedule().sprt else { return };
        while self.accepted.is_none()
            && let Some(half_points) = self.half_points(2 * self.tested.iter().sum::<u64>())
        {
            self.tested[half_points] += 1;
            self.accepted = sprt.decide(&self.tested);
        }
    }

    /// The first bot's half points from the two games of a pair that begin with this one.
    pub(crate) fn half_points(&self, first_game: u64) -> Option<usize> {
        let half_points = |game: u64, seat: usize| {
            Some(match self.get(game)?.seats[seat].outcome {
                Some(Outcome::Win) => 2,
                Some(Outcome::Loss) => 0,
                Some(Outcome::Draw) | None => 1,
            })
        };
        Some(half_points(first_game, 0)? + half_points(first_game + 1, 1)?)
    }

    pub(crate) fn get(&self, number: u64) -> Option<StoredGame<'_>> {
        let page = self.pages.get(&(number / PAGE))?;
        let row = number % PAGE;
        let seats = self.plan.seats();
        let rank = page.rank(row);
        let values = seats * self.schedule().metrics.len();
        (page.played >> row & 1 == 1).then(|| StoredGame {
            number,
            cut: page.cut >> row & 1 == 1,
            stalled: page.stalled >> row & 1 == 1,
            seats: &page.seats[rank * seats..][..seats],
            values: &page.values[rank * values..][..values],
        })
    }

    /// The games that a report counts, in order: whole units, up to a sequential test's decision.
    pub(crate) fn counted(&self) -> impl Iterator<Item = StoredGame<'_>> {
        let end =
            if self.accepted.is_some() { 2 * self.tested.iter().sum::<u64>() } else { u64::MAX };
        let numbers = self.numbers().take_while(move |&number| number < end);
        let starts = numbers.filter(|&number| self.starts_whole_unit(number));
        let games = starts.flat_map(|start| self.plan.unit(start));
        games.filter_map(|number| self.get(number))
    }

    fn starts_whole_unit(&self, number: u64) -> bool {
        let mut unit = self.plan.unit(number);
        number == unit.start && unit.all(|game| self.has(game))
    }

    /// Shows each game that the report counts, in order, without its incidents and its output.
    ///
    /// # Errors
    /// The observer's first.
    pub fn for_each<E>(&self, mut observer: impl FnMut(Played) -> Result<(), E>) -> Result<(), E> {
        for game in self.counted() {
            let seats = (0..game.seats.len()).map(|seat| game.seat_record(seat)).collect();
            let mut record = Record::new(self.plan.seed(game.number), game.cut, seats);
            record.stalled = game.stalled;
            let lineup = self.plan.lineup(game.number);
            observer(Played {
                number: game.number,
                names: &self.plan.names(lineup),
                measured: lineup.len(),
                record: &record,
            })?;
        }
        Ok(())
    }
}
