//! Playing candidates, always on boards that no earlier candidate has seen.

use std::sync::atomic::AtomicBool;

use game_core::{Game, Record};

use super::journal::{Batch, TuningJournal};
use super::scores::Scores;
use crate::bots::BotSpec;
use crate::conditions::{Conditions, empty_ledger, play_missing};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::loading::Loaded;

/// An interrupted run loses at most about this many games.
const GAMES_IN_A_BATCH: u64 = 500;

type Load<'a, G> = &'a dyn Fn(&[BotSpec<G>]) -> Result<Vec<Loaded<G>>, Error>;

pub(super) struct Trials<'a, G> {
    pub(super) conditions: &'a Conditions<G>,
    pub(super) first_seed: u64,
    pub(super) next_seed: u64,
    pub(super) games_spent: u64,
    budget: u64,
    load: Load<'a, G>,
    journal: TuningJournal,
    cancel: &'a AtomicBool,
    observer: Observer<'a>,
}

impl<'a, G: Game> Trials<'a, G> {
    pub(super) fn new(
        conditions: &'a Conditions<G>,
        load: Load<'a, G>,
        journal: TuningJournal,
        budget: u64,
        cancel: &'a AtomicBool,
        observer: Observer<'a>,
    ) -> Self {
        let seed = journal.seed;
        Self {
            conditions,
            first_seed: seed,
            next_seed: seed,
            games_spent: 0,
            budget,
            load,
            journal,
            cancel,
            observer,
        }
    }

    /// The games that one candidate plays on one board.
    pub(super) fn games_per_board(&self) -> u64 {
        let Conditions { references, opponents, .. } = self.conditions;
        (2 * references.len()).max(opponents.len()).max(1) as u64
    }

    /// How many times the budget can still put one candidate on one board.
    pub(super) fn boards_left(&self) -> u64 {
        (self.budget - self.games_spent) / self.games_per_board()
    }

    /// Plays each bot on the same new boards.
    pub(super) fn play(&mut self, bots: &[BotSpec<G>], boards: u64) -> Result<Vec<Scores>, Error> {
        let names: Vec<String> = bots.iter().map(BotSpec::to_string).collect();
        let games_per_board = bots.len() as u64 * self.games_per_board();
        let mut loaded = None;
        let mut all = vec![Scores::default(); bots.len()];
        let mut left = boards;
        while left > 0 {
            let boards = (GAMES_IN_A_BATCH / games_per_board).clamp(1, left);
            let scores = match self.journal.recall(self.next_seed, &names, boards as usize)? {
                Some(scores) => scores,
                None => {
                    let loaded = match &loaded {
                        Some(loaded) => loaded,
                        None => &*loaded.insert((self.load)(bots)?),
                    };
                    let batch = Batch {
                        seed: self.next_seed,
                        bots: names.clone(),
                        scores: self.play_batch(loaded, boards)?,
                    };
                    self.journal.append(&batch)?;
                    batch.scores
                }
            };
            all.iter_mut().zip(&scores).for_each(|(all, later)| all.extend(later));
            left -= boards;
            self.next_seed = self.next_seed.wrapping_add(boards);
            self.games_spent += boards * games_per_board;
        }
        Ok(all)
    }

    /// Tells the observer that no more games will come.
    pub(super) fn finish(&self) {
        (self.observer)(Event::Progress { done: self.budget, total: self.budget, unit: "games" });
    }

    fn play_batch(&self, loaded: &[Loaded<G>], boards: u64) -> Result<Vec<Scores>, Error> {
        let no_values = Scores { values: vec![0.0; boards as usize], ..Scores::default() };
        let lost = Scores { crashed: (0..boards as usize).collect(), ..no_values.clone() };
        let mut scores: Vec<Scores> =
            loaded.iter().map(|bot| if bot.is_ok() { &no_values } else { &lost }.clone()).collect();
        let playing: Vec<usize> = (0..loaded.len()).filter(|&bot| loaded[bot].is_ok()).collect();
        if playing.is_empty() {
            return Ok(scores);
        }

        let contest = self.conditions.contest(
            loaded.iter().flatten().cloned().collect(),
            self.next_seed,
            boards as u32,
        );
        let schedule = empty_ledger(&contest)?;
        let ledger = empty_ledger(&contest)?;
        let mut records = Vec::new();
        let &Self { games_spent, budget: total, observer, .. } = self;
        play_missing(contest, ledger, self.cancel, observer, |number, record| {
            records.push((number, record.clone()));
            observer(Event::Progress {
                done: games_spent + records.len() as u64,
                total,
                unit: "games",
            });
            Ok(())
        })?;

        // Sums in a fixed order are the same on any number of threads.
        records.sort_by_key(|&(number, _)| number);
        for (number, record) in records {
            let (seed, lineup) = schedule.seed_and_lineup(number);
            for (seat, &entrant) in lineup.iter().enumerate() {
                if let Some(&bot) = playing.get(self.conditions.bot_of(entrant)) {
                    self.add(
                        &mut scores[bot],
                        seed.wrapping_sub(self.next_seed) as usize,
                        &record,
                        seat,
                    );
                }
            }
        }
        Ok(scores)
    }

    fn add(&self, scores: &mut Scores, board: usize, record: &Record, seat: usize) {
        let own = &record.seats[seat];
        scores.values[board] += own.metrics[self.conditions.metric] / self.games_per_board() as f64;
        for (boards, applies) in [
            (&mut scores.crashed, own.faults.crash > 0),
            (&mut scores.cut, record.cut),
            (&mut scores.faulty, own.faults.timeout + own.faults.illegal > 0),
        ] {
            if applies && boards.last() != Some(&board) {
                boards.push(board);
            }
        }
    }
}
