use maze_graph::Direction;

/// A player's decision for one turn. Legacy rules call the directions `U`, `R`, `D` and `L`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Move {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
    /// Do nothing. Legacy rules count this as a miss.
    #[default]
    Stay,
}

impl Move {
    /// The four moves that go somewhere.
    pub const DIRECTIONS: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// Where the move goes, unless it stays.
    #[inline]
    pub fn direction(self) -> Option<Direction> {
        Direction::STRAIGHT.get(self as usize).copied()
    }
}

/// PyRat has no diagonal moves, so those become [`Move::Stay`].
impl From<Direction> for Move {
    fn from(direction: Direction) -> Self {
        match direction {
            Direction::North => Self::North,
            Direction::East => Self::East,
            Direction::South => Self::South,
            Direction::West => Self::West,
            _ => Self::Stay,
        }
    }
}
