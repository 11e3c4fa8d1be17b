use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::{io, thread};

use game_core::{Contestant, Game, Record, SetupError, Turn};

use crate::entrant::number_namesakes;
use crate::format::Format;
use crate::pool::run_in_order;
use crate::tally::Tally;
use crate::{Entrant, Report};

/// Games to be played: which bots, in which seats, on which boards.
#[must_use]
pub struct Contest<'a, G> {
    game: &'a G,
    entrants: Vec<Entrant<G>>,
    /// For each entrant, who takes the seat after it. Empty if nobody does.
    opponents: Vec<Entrant<G>>,
    format: Format,
    seed: u64,
    boards: u32,
    threads: NonZeroUsize,
    metric: Option<String>,
}

/// One finished game of a contest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Played<'a> {
    /// The name of the bot in each seat.
    pub names: &'a [String],
    /// How many of the first seats are measured. A later one holds the other side.
    pub measured: usize,
    /// What happened.
    pub record: &'a Record,
}

/// Why a contest gave no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is no bot or no board.
    #[error("there is nothing to play: give at least one bot and one game")]
    Empty,
    /// The game has no metric of this name.
    #[error("unknown metric '{0}'")]
    UnknownMetric(String),
    /// A game could not start.
    #[error("{cause} (board {seed})")]
    Setup {
        /// The board's seed.
        seed: u64,
        /// The game's reason.
        cause: SetupError,
    },
    /// The observer could not store a result.
    #[error(transparent)]
    Observer(io::Error),
}

impl<'a, G: Game> Contest<'a, G> {
    /// All the entrants in one game, seated in the order given.
    pub fn together(game: &'a G, entrants: Vec<Entrant<G>>) -> Self {
        Self::new(game, entrants, Format::Together)
    }

    /// Each entrant alone, on the same boards as the others.
    pub fn apart(game: &'a G, entrants: Vec<Entrant<G>>) -> Self {
        Self::new(game, entrants, Format::Apart)
    }

    /// Head to head. Each board is played from both seats, so a lucky start favours neither bot.
    pub fn duel(game: &'a G, a: Entrant<G>, b: Entrant<G>) -> Self {
        Self::new(game, vec![a, b], Format::Duel)
    }

    fn new(game: &'a G, mut entrants: Vec<Entrant<G>>, format: Format) -> Self {
        number_namesakes(&mut entrants);
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self {
            game,
            entrants,
            opponents: Vec::new(),
            format,
            seed: 0,
            boards: 1,
            threads,
            metric: None,
        }
    }

    /// Gives each entrant an opponent, who plays the other side and is not measured. With several,
    /// each entrant meets each, under a name such as `planner vs chase`.
    pub fn against(mut self, mut opponents: Vec<Entrant<G>>) -> Self {
        if opponents.is_empty() {
            return self;
        }
        number_namesakes(&mut opponents);
        for entrant in std::mem::take(&mut self.entrants) {
            for opponent in &opponents {
                let mut entrant = entrant.clone();
                if opponents.len() > 1 {
                    entrant.name = format!("{} vs {}", entrant.name, opponent.name);
                }
                self.entrants.push(entrant);
                self.opponents.push(opponent.clone());
            }
        }
        Self { format: Format::Apart, ..self }
    }

    /// Board `i` has the seed `seed + i`. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How many boards are played. The default is 1.
    pub fn boards(self, boards: u32) -> Self {
        Self { boards, ..self }
    }

    /// How many games are played at once. The default is one a core.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// The metric on which bots are compared. The default is `score` for bots that meet, where the
    /// game has one, and otherwise the game's first metric.
    pub fn metric(self, name: impl Into<String>) -> Self {
        Self { metric: Some(name.into()), ..self }
    }

    /// How many games [`run`](Self::run) plays in all.
    pub fn total_games(&self) -> u64 {
        u64::from(self.boards) * self.format.lineups(self.entrants.len()).len() as u64
    }

    /// For each of the games on one board, in the order of play, the name of the bot in each seat.
    pub fn seated_names(&self) -> Vec<Vec<String>> {
        let lineups = self.format.lineups(self.entrants.len());
        lineups.iter().map(|lineup| names(self.seated(lineup))).collect()
    }

    /// Who sits in each seat, for a [lineup](crate::NotableGame::lineup) of this contest.
    ///
    /// # Panics
    /// If the lineup names an entrant that there is not.
    pub fn seated(&self, lineup: &[usize]) -> impl Iterator<Item = &Entrant<G>> {
        let opponent = lineup.first().and_then(|&first| self.opponents.get(first));
        lineup.iter().map(|&entrant| &self.entrants[entrant]).chain(opponent)
    }

    /// Plays all the games.
    ///
    /// # Errors
    /// If there is nothing to play, the metric is unknown, or a game cannot start.
    pub fn run(&self) -> Result<Report, Error> {
        self.run_with(|_| Ok(()))
    }

    /// Plays all the games and shows each to `observer`, always in the same order.
    ///
    /// # Errors
    /// As [`run`](Self::run), or the observer's first error.
    pub fn run_with(
        &self,
        observer: impl FnMut(Played) -> io::Result<()> + Send,
    ) -> Result<Report, Error> {
        let referee = |seed, bots| game_core::play_unwatched(self.game, seed, bots);
        self.run_through(self.threads.get(), referee, observer)
    }

    /// As [`run_with`](Self::run_with), one game at a time, showing `watcher` each turn too.
    ///
    /// # Errors
    /// As [`run_with`](Self::run_with).
    pub fn run_watched(
        &self,
        watcher: impl FnMut(Turn<G>) + Send,
        observer: impl FnMut(Played) -> io::Result<()> + Send,
    ) -> Result<Report, Error> {
        let watcher = Mutex::new(watcher);
        let referee = |seed, bots| {
            let mut watcher = watcher.lock().unwrap_or_else(PoisonError::into_inner);
            game_core::play_watched(self.game, seed, bots, &mut *watcher)
        };
        self.run_through(1, referee, observer)
    }

    fn run_through(
        &self,
        threads: usize,
        referee: impl Fn(u64, Vec<Box<dyn Contestant<G>>>) -> Result<Record, SetupError> + Sync,
        mut observer: impl FnMut(Played) -> io::Result<()> + Send,
    ) -> Result<Report, Error> {
        if self.entrants.is_empty() || self.boards == 0 {
            return Err(Error::Empty);
        }
        let metric = self.metric_index()?;
        let lineups = self.format.lineups(self.entrants.len());
        let seated_names = self.seated_names();
        let mut tally = Tally::new::<G>(names(&self.entrants), self.format, metric);
        tally.name_opponents(names(&self.opponents));

        let play = |job: u64| {
            let seed = self.seed.wrapping_add(job / lineups.len() as u64);
            let lineup = (job % lineups.len() as u64) as usize;
            let record = referee(seed, self.seated(&lineups[lineup]).map(Entrant::bot).collect());
            (lineup, record.map_err(|cause| Error::Setup { seed, cause }))
        };
        let flow = run_in_order(self.total_games(), threads, play, |(lineup, record)| {
            let stored = record.and_then(|record| {
                tally.add(&lineups[lineup], &record);
                observer(Played {
                    names: &seated_names[lineup],
                    measured: lineups[lineup].len(),
                    record: &record,
                })
                .map_err(Error::Observer)
            });
            stored.map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        match flow {
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) => tally.report(self.seed).ok_or(Error::Empty),
        }
    }

    fn metric_index(&self) -> Result<usize, Error> {
        let find = |name: &str| G::METRICS.iter().position(|metric| metric.name == name);
        let bots_meet = self.format != Format::Apart && self.entrants.len() > 1;
        match &self.metric {
            Some(name) => find(name).ok_or_else(|| Error::UnknownMetric(name.clone())),
            None if bots_meet => Ok(find("score").unwrap_or(0)),
            None => Ok(0),
        }
    }
}

fn names<'a, G: 'a>(entrants: impl IntoIterator<Item = &'a Entrant<G>>) -> Vec<String> {
    entrants.into_iter().map(|entrant| entrant.name.clone()).collect()
}
