//! A game's options.

use maze_graph::Cell;

use crate::error::check_range;
use crate::limits::{MAX_PLAYERS, MAX_SIDE, check_size};
use crate::{BoardError, CurrentMaze, FixedMaze, LegacyMaze, Rules};

/// Everything that decides a game but its seed. Start from [`current`](Self::current) or
/// [`legacy`](Self::legacy), and change the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// How turns are played. Either rule set can play any maze.
    pub rules: Rules,
    /// Where the mazes come from.
    pub mazes: Mazes,
    /// The number of pieces of cheese, unless a fixed maze brings its own.
    pub cheese: usize,
    /// The players.
    pub seats: Vec<Seat>,
    /// The turn after which a game is cut short.
    pub max_turns: u32,
    /// A game is also cut short after this many turns in a row in which nobody moves; 0 is never.
    pub stall: u32,
}

/// Where a game's mazes come from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Mazes {
    /// The generator of the current game.
    Current(CurrentMaze),
    /// The generator of the legacy game.
    Legacy(LegacyMaze),
    /// The same maze every time.
    Fixed(Box<FixedMaze>),
}

/// One player's place in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seat {
    /// Seats with the same number are teammates.
    pub team: usize,
    /// Where the player starts.
    pub start: Start,
}

impl Seat {
    /// A seat in this team, whose player starts there.
    pub fn new(team: usize, start: Start) -> Self {
        Self { team, start }
    }
}

/// Where a player starts. A named place that is a hole stands for the nearest cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// The maze's own starts, if it is a legacy one. Otherwise the centre, or against a rival a
    /// random cell, since deterministic players that start together only shadow each other.
    Usual,
    /// The middle of the grid.
    Center,
    /// The top left corner.
    TopLeft,
    /// The top right corner.
    TopRight,
    /// The bottom left corner.
    BottomLeft,
    /// The bottom right corner.
    BottomRight,
    /// A cell drawn from the seed.
    Random,
    /// The previous player's cell, or the centre for the first.
    Same,
    /// This cell.
    Cell(Cell),
}

impl Setup {
    /// The current game's defaults, for one player. The original has no turn limit; ours is 100,000.
    pub fn current() -> Self {
        let mazes = Mazes::Current(CurrentMaze::default());
        Self {
            rules: Rules::Current,
            mazes,
            cheese: 21,
            seats: Vec::new(),
            max_turns: 100_000,
            stall: 0,
        }
        .players(1)
    }

    /// The legacy game's defaults, for one player.
    pub fn legacy() -> Self {
        let mazes = Mazes::Legacy(LegacyMaze::default());
        Self {
            rules: Rules::Legacy,
            mazes,
            cheese: 41,
            seats: Vec::new(),
            max_turns: 2000,
            stall: 0,
        }
        .players(1)
    }

    /// Seats this many rivals at the usual starts.
    #[must_use]
    pub fn players(self, count: usize) -> Self {
        Self { seats: (0..count).map(|team| Seat { team, start: Start::Usual }).collect(), ..self }
    }

    pub(crate) fn has_rivals(&self) -> bool {
        self.seats.iter().any(|seat| seat.team != self.seats[0].team)
    }

    /// Whether nothing is left for the seed to draw: not the maze, the cheese or a start.
    pub(crate) fn has_one_board(&self) -> bool {
        let Mazes::Fixed(maze) = &self.mazes else { return false };
        let own_starts = maze.starts().map_or(0, |starts| starts.len());
        let is_drawn = |(index, seat): (usize, &Seat)| match seat.start {
            Start::Random => true,
            Start::Usual => index >= own_starts && self.has_rivals(),
            _ => false,
        };
        !maze.cheese().is_empty() && !self.seats.iter().enumerate().any(is_drawn)
    }

    pub(crate) fn check(&self) -> Result<(), BoardError> {
        let players = self.seats.len();
        match self.rules {
            Rules::Current => check_range("the number of players", players, 1..=MAX_PLAYERS)?,
            Rules::Legacy if players == 2 && !self.has_rivals() => {
                return Err(BoardError::LegacyTeams);
            }
            Rules::Legacy => {
                check_range("the number of players under legacy rules", players, 1..=2)?;
            }
        }
        check_range("the number of pieces of cheese", self.cheese, 1..=MAX_SIDE * MAX_SIDE)?;
        check_range("the turn limit", self.max_turns, 1..=u32::MAX)?;
        match &self.mazes {
            Mazes::Current(options) => options.check(),
            Mazes::Legacy(options) => options.check(),
            Mazes::Fixed(fixed) => check_size(fixed.maze.width(), fixed.maze.height()),
        }
    }
}
