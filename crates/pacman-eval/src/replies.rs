//! Which of the ghosts' moves a search considers.

use pacman_rules::{Board, Cell, Directions, MAX_GHOSTS, Position};

use crate::joint::for_each_joint_move;

/// The ghosts' moves in a search tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replies {
    /// The moves that close in on Pacman. A ghost too far off to catch it within the search makes
    /// only the first of them.
    #[default]
    Closing,
    /// Every legal joint move, up to 256 a turn, as in the course's assignment.
    All,
}

impl Replies {
    /// The cells where the ghosts may stand after this turn, with `turns` left to search.
    pub(crate) fn arrivals(
        self,
        board: &Board,
        position: &Position,
        turns: u32,
    ) -> Vec<[Cell; MAX_GHOSTS]> {
        let narrow = |ghost: usize, free| match self {
            Self::All => free,
            Self::Closing => closing(board, position.ghosts()[ghost], position.pacman, free, turns),
        };
        let mut arrivals = Vec::with_capacity(16);
        for_each_joint_move(board, position, narrow, |moves| {
            arrivals.push(position.ghosts_after(board, moves));
        });
        arrivals
    }
}

fn closing(board: &Board, ghost: Cell, pacman: Cell, free: Directions, turns: u32) -> Directions {
    let distances = board.distances();
    let gap = distances.between(ghost, pacman);
    // A ghost outside a block cannot near a Pacman inside it, but can meet it stepping out.
    let meets = |cell| distances.between(pacman, cell) == 1;
    let closes = |&way: &_| {
        let cell = board.aim(ghost, way);
        distances.between(cell, pacman) < gap || meets(cell)
    };
    let closer: Directions = free.filter(closes).collect();
    let kept = if closer.is_empty() { free } else { closer };
    let in_reach = gap.min(distances.between(pacman, ghost)) <= 2 * turns;
    if in_reach { kept } else { kept.take(1).collect() }
}
