//! The four directions, and sets of them.

use std::fmt;

use rand::Rng;

/// A move, numbered as on the platform. There is no move that stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    /// One column left.
    West,
    /// One row down.
    South,
    /// One column right.
    East,
    /// One row up.
    North,
}

impl Direction {
    /// The directions in order of their numbers.
    pub const ALL: [Self; 4] = [Self::West, Self::South, Self::East, Self::North];

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    /// What a step adds to the row and to the column.
    #[inline]
    pub const fn row_column_change(self) -> (i32, i32) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// The name, in lower case.
    pub const fn name(self) -> &'static str {
        ["west", "south", "east", "north"][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl From<Direction> for maze_graph::Direction {
    fn from(direction: Direction) -> Self {
        [Self::West, Self::South, Self::East, Self::North][direction as usize]
    }
}

/// A set of directions, which iterates in order of their numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Directions(u8);

impl Directions {
    /// Whether `direction` is in the set.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    /// Whether the set has no direction.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set with `direction` taken out.
    #[inline]
    #[must_use]
    pub const fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    /// One of the set, each as likely as the others. An empty set gives west.
    #[inline]
    pub fn pick(mut self, rng: &mut (impl Rng + ?Sized)) -> Direction {
        // Scaled here, so that a new release of rand cannot change what a seed means.
        let index = (u64::from(rng.next_u32()) * self.len() as u64) >> 32;
        self.nth(index as usize).unwrap_or(Direction::West)
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let lowest = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Directions {}

impl FromIterator<Direction> for Directions {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().fold(0, |bits, direction| bits | 1 << direction as u8))
    }
}
