//! The course platform's own ways: its generator, and the bugs that its recorded games contain.

use crate::{Board, Cell, Direction, Directions, Ending, MAX_GHOSTS, Position};

/// The linear congruential generator of `java.util.Random`, from which the platform draws.
///
/// Neighbouring seeds give nearly the same first number.
#[derive(Clone, Debug)]
pub struct JavaRandom {
    state: u64,
}

impl JavaRandom {
    const MULTIPLIER: u64 = 0x5_DEEC_E66D;
    const MASK: u64 = (1 << 48) - 1;

    /// The stream of this seed, of which the low 48 bits count.
    pub const fn new(seed: u64) -> Self {
        Self { state: (seed ^ Self::MULTIPLIER) & Self::MASK }
    }

    /// The next number from 0 up to 1, as `nextDouble` gives it.
    pub fn uniform(&mut self) -> f64 {
        ((self.bits(26) << 27) + self.bits(27)) as f64 / (1_u64 << 53) as f64
    }

    /// Draws directions until one is in `free`, as the platform's teams do. An empty set gives west.
    pub fn direction_in(&mut self, free: Directions) -> Direction {
        while !free.is_empty() {
            let direction = Direction::ALL[self.below(4)];
            if free.contains(direction) {
                return direction;
            }
        }
        Direction::West
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        (self.uniform() * limit as f64) as usize
    }

    fn bits(&mut self, count: u32) -> u64 {
        self.state = self.state.wrapping_mul(Self::MULTIPLIER).wrapping_add(11) & Self::MASK;
        self.state >> (48 - count)
    }
}

/// As [`Position::step`], with the two bugs that send a piece to the top left cell: a refusal on
/// the first turn, and a number that is no direction, given here as `None`.
///
/// This is for replaying the platform's games. No game of ours has these bugs.
#[must_use]
pub fn step_with_teleports(
    board: &Board,
    position: &Position,
    pacman: Option<Direction>,
    ghosts: [Option<Direction>; MAX_GHOSTS],
) -> (Position, Option<Ending>) {
    let corner = Cell::default();
    let refused = |cell: Cell| if position.turn == 0 { corner } else { cell };
    let pacman = match pacman {
        None => corner,
        Some(way) if board.exits(position.pacman).contains(way) => board.aim(position.pacman, way),
        Some(_) => refused(position.pacman),
    };

    let cells = position.ghosts();
    let aim = |ghost: usize| ghosts[ghost].map_or(cells[ghost], |way| board.aim(cells[ghost], way));
    let mut arrivals = [corner; MAX_GHOSTS];
    for (ghost, &cell) in cells.iter().enumerate() {
        let clashes = (0..cells.len()).filter(|&other| other != ghost).any(|other| {
            aim(other) == aim(ghost) || (aim(other) == cell && aim(ghost) == cells[other])
        });
        arrivals[ghost] = match ghosts[ghost] {
            _ if clashes => refused(cell),
            None => corner,
            Some(way) if board.ghost_exits(cell).contains(way) => aim(ghost),
            Some(_) => refused(cell),
        };
    }
    position.finish_turn(board, pacman, arrivals)
}
