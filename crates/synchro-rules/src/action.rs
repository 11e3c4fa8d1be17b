use std::fmt;

use crate::{CELLS, Cell, WIDTH};

/// One of the four ways to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Towards the last column.
    Right,
    /// Towards the last row.
    Down,
    /// Towards column 0.
    Left,
}

impl Direction {
    /// All four, in the order of their codes.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The cell one step from `cell`, or `None` beyond the first or the last cell.
    ///
    /// The end of a row touches the start of the next. The border keeps players from noticing.
    pub const fn step(self, cell: Cell) -> Option<Cell> {
        let next = match self {
            Self::Up => cell.checked_sub(WIDTH),
            Self::Right => cell.checked_add(1),
            Self::Down => cell.checked_add(WIDTH),
            Self::Left => cell.checked_sub(1),
        };
        match next {
            Some(cell) if (cell as usize) < CELLS => next,
            _ => None,
        }
    }
}

/// An answer to the engine. It applies to all the players who are still inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Everyone steps this way, if they can.
    Move(Direction),
    /// Everyone strikes the four cells around them.
    Attack,
    /// A move of no length: everyone enters their own cell again, hazard and all.
    Stay,
    /// No answer. It takes no turn, and the bot is asked again.
    Pass,
    /// Gives up the game, and in the contest the whole run.
    Quit,
}

impl Action {
    /// The four moves and the attack.
    pub const USUAL: [Self; 5] = [
        Self::Move(Direction::Up),
        Self::Move(Direction::Right),
        Self::Move(Direction::Down),
        Self::Move(Direction::Left),
        Self::Attack,
    ];

    /// What the contest's engine makes of an answer. Any unknown number is [`Stay`](Self::Stay).
    pub const fn from_code(code: Option<i64>) -> Self {
        match code {
            Some(code @ 10..=14) => Self::USUAL[code as usize - 10],
            Some(15) => Self::Quit,
            Some(_) => Self::Stay,
            None => Self::Pass,
        }
    }

    /// An answer that the contest's engine takes for this action.
    pub const fn code(self) -> Option<i64> {
        match self {
            Self::Move(direction) => Some(10 + direction as i64),
            Self::Attack => Some(14),
            Self::Quit => Some(15),
            Self::Stay => Some(0),
            Self::Pass => None,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Self::Move(Direction::Up) => "up",
            Self::Move(Direction::Right) => "right",
            Self::Move(Direction::Down) => "down",
            Self::Move(Direction::Left) => "left",
            Self::Attack => "attack",
            Self::Stay => "stay",
            Self::Pass => "pass",
            Self::Quit => "quit",
        })
    }
}
