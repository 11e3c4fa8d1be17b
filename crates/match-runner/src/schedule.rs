//! Which games a contest consists of. It knows no game's rules, so it can be stored.

use std::ops::Range;

use game_core::Better;
use match_stats::Sprt;
use serde::{Deserialize, Serialize};

use crate::{Error, MAX_ENTRANTS, Shard};

/// Two groups of this many entrants can all keep their processes at once.
const GROUP: usize = 12;

/// The shape of a contest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// All entrants in one game, in the order given.
    Together,
    /// Each entrant in a game of its own.
    Apart,
    /// Two entrants, once from each seat.
    Duel,
    /// A duel for every pair.
    RoundRobin,
    /// A duel between the first entrant and each other.
    Gauntlet,
}

/// Everything about a contest but its rules and its bots' behaviour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Schedule {
    /// The game's name.
    pub game: String,
    /// Each metric's name, and which way is better.
    pub metrics: Vec<(String, Better)>,
    /// Who plays whom.
    pub format: Format,
    /// The entrants' names.
    pub bots: Vec<String>,
    /// For each entrant, who takes the seat after it and is not measured. Empty if nobody does.
    pub opponents: Vec<String>,
    /// Board `i` has the seed `seed + i`.
    pub seed: u64,
    /// How many boards there are.
    pub boards: u32,
    /// The index of the metric on which bots are compared.
    pub metric: usize,
    /// The test that ends a duel early.
    pub sprt: Option<Sprt>,
    /// Whether every seed gives the same board.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub one_board: bool,
    /// In a round robin, so many of the last entrants are references, and the others meet only them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub references: Option<usize>,
}

/// A checked [`Schedule`], with its games numbered.
///
/// They are numbered board by board, so more boards change no number. A *unit* is a run of games
/// that counts only when whole: two bots' two games on a board, or else all the games on a board.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) schedule: Schedule,
    /// The games on every board, each as the entrant in each measured seat.
    pub(crate) lineups: Vec<Vec<usize>>,
    /// The entrants that meet head to head; their games are the lineups `2i` and `2i + 1`.
    pub(crate) pairs: Vec<[usize; 2]>,
}

impl Plan {
    pub(crate) fn new(schedule: Schedule) -> Result<Self, Error> {
        let bots = schedule.bots.len();
        let format = schedule.format;
        let pairs: Vec<[usize; 2]> = match format {
            _ if bots > MAX_ENTRANTS => return Err(Error::TooManyEntrants(bots)),
            Format::Together | Format::Apart => Vec::new(),
            Format::Duel | Format::Gauntlet => pairs_among(1, bots),
            Format::RoundRobin => match schedule.references {
                Some(references) => pairs_across(bots.saturating_sub(references), bots),
                None => pairs_among(bots, bots),
            },
        };
        let lineups: Vec<Vec<usize>> = match format {
            Format::Together => vec![(0..bots).collect()],
            Format::Apart => (0..bots).map(|entrant| vec![entrant]).collect(),
            _ => pairs.iter().flat_map(|&[a, b]| [vec![a, b], vec![b, a]]).collect(),
        };
        if bots == 0 || lineups.is_empty() || schedule.boards == 0 {
            return Err(Error::Empty);
        }
        let opponents_fit = schedule.opponents.is_empty()
            || (schedule.opponents.len() == bots && format == Format::Apart);
        let test_fits = schedule.sprt.is_none() || pairs.len() == 1;
        if !opponents_fit || !test_fits || schedule.metric >= schedule.metrics.len() {
            return Err(Error::Inconsistent);
        }
        Ok(Self { schedule, lineups, pairs })
    }

    pub(crate) fn games(&self) -> u64 {
        u64::from(self.schedule.boards) * self.lineups.len() as u64
    }

    pub(crate) fn board(&self, game: u64) -> u32 {
        (game / self.lineups.len() as u64) as u32
    }

    pub(crate) fn seed(&self, game: u64) -> u64 {
        self.schedule.seed.wrapping_add(self.board(game).into())
    }

    pub(crate) fn lineup(&self, game: u64) -> &[usize] {
        &self.lineups[(game % self.lineups.len() as u64) as usize]
    }

    /// The seats in each game, an opponent's included.
    pub(crate) fn seats(&self) -> usize {
        self.lineups[0].len() + usize::from(!self.schedule.opponents.is_empty())
    }

    /// The name in each of those seats.
    pub(crate) fn names(&self, lineup: &[usize]) -> Vec<String> {
        let bots = lineup.iter().map(|&entrant| &self.schedule.bots[entrant]);
        bots.chain(self.schedule.opponents.get(lineup[0])).cloned().collect()
    }

    fn unit_size(&self) -> u64 {
        if self.pairs.is_empty() { self.lineups.len() as u64 } else { 2 }
    }

    /// The games of the unit that `game` belongs to.
    pub(crate) fn unit(&self, game: u64) -> Range<u64> {
        let first = game - game % self.unit_size();
        first..first + self.unit_size()
    }

    /// A shard's games, in the order of play.
    ///
    /// Among many entrants, each lineup plays several boards in a row, so that an outside bot's
    /// process is used for a while before it must make room for another's. For the same reason, the
    /// pairs between two small groups of entrants are played together.
    pub(crate) fn order(&self, shard: Shard) -> impl Iterator<Item = u64> + Send {
        let boards = u64::from(self.schedule.boards);
        let lineups = self.lineups.len() as u64;
        let in_a_row = if self.schedule.bots.len() > 8 { 16 * u64::from(shard.count()) } else { 1 };
        let mut grouped: Vec<u64> = (0..lineups).collect();
        let groups = |pair: &[usize; 2]| pair.map(|entrant| entrant / GROUP);
        grouped.sort_by_key(|&lineup| self.pairs.get(lineup as usize / 2).map(groups));
        let blocks = (0..boards).step_by(in_a_row as usize);
        let games = blocks.flat_map(move |first| {
            let block = first..boards.min(first + in_a_row);
            games_of_block(block, grouped.clone())
        });
        games.filter(move |&game| self.is_in(shard, game))
    }

    pub(crate) fn units(&self) -> u64 {
        self.games() / self.unit_size()
    }

    /// Units are dealt to the shards in turn.
    pub(crate) fn is_in(&self, shard: Shard, game: u64) -> bool {
        game / self.unit_size() % u64::from(shard.count()) == u64::from(shard.index())
    }

    pub(crate) fn games_in(&self, shard: Shard) -> u64 {
        let units = self.units().saturating_sub(shard.index().into());
        units.div_ceil(shard.count().into()) * self.unit_size()
    }
}

/// Each of the first `firsts` entrants, paired with every entrant after it.
fn pairs_among(firsts: usize, bots: usize) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for a in 0..firsts {
        for b in a + 1..bots {
            pairs.push([a, b]);
        }
    }
    pairs
}

/// Each of the first `firsts` entrants, paired with each of the rest.
fn pairs_across(firsts: usize, bots: usize) -> Vec<[usize; 2]> {
    (0..firsts).flat_map(|a| (firsts..bots).map(move |b| [a, b])).collect()
}

/// The games on these boards, lineup by lineup. `lineups` holds every lineup's index once.
fn games_of_block(boards: Range<u64>, lineups: Vec<u64>) -> impl Iterator<Item = u64> {
    let games_per_board = lineups.len() as u64;
    let games_of = move |lineup| boards.clone().map(move |board| board * games_per_board + lineup);
    lineups.into_iter().flat_map(games_of)
}
