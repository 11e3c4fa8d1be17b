//! The five criteria, each a judgement of one step.

use pacman_rules::{Board, Cell, Position};

/// What each criterion is worth. All are sizes: a criterion subtracts those that are penalties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    /// The penalty for stepping onto a ghost.
    pub collision: f64,
    /// The reward for nearing the nearest flag, and the penalty for failing to.
    pub flag: f64,
    /// The reward for drawing away from the nearest ghost, and the penalty for failing to.
    pub escape: f64,
    /// The further penalty for ending next to a ghost.
    pub danger: f64,
    /// The reward for being nearer to the nearest flag than every ghost is.
    pub lead: f64,
    /// Failing that, the penalty for each ghost that is at least as near to it.
    pub rival: f64,
    /// The penalty for each row and column away from the board's centre.
    pub centre: f64,
}

impl Default for Weights {
    fn default() -> Self {
        Self {
            collision: 1000.0,
            flag: 30.0,
            escape: 10.0,
            danger: 500.0,
            lead: 10.0,
            rival: 5.0,
            centre: 1.0,
        }
    }
}

/// The names of the criteria, in the order of their shares.
pub const CRITERIA: [&str; 5] = ["collision", "flag", "ghost", "race", "centre"];

/// A position about to be left, with what all its steps are compared against.
pub(crate) struct Outlook<'a, D> {
    board: &'a Board,
    position: &'a Position,
    weights: &'a Weights,
    distance: D,
    to_flag: u32,
    to_ghost: u32,
}

impl<'a, D: Fn(Cell, Cell) -> u32> Outlook<'a, D> {
    #[inline(always)]
    pub(crate) fn new(
        board: &'a Board,
        position: &'a Position,
        weights: &'a Weights,
        distance: D,
    ) -> Self {
        let mut outlook = Self { board, position, weights, distance, to_flag: 0, to_ghost: 0 };
        outlook.to_flag = outlook.nearest_flag(position.pacman).map_or(0, |(steps, _)| steps);
        outlook.to_ghost = outlook.nearest_ghost(position.pacman);
        outlook
    }

    /// Each criterion's share in the score of a step to `next`.
    #[inline(always)]
    pub(crate) fn shares(&self, next: Cell) -> [f64; 5] {
        let (flag, ghost) = (self.nearest_flag(next), self.nearest_ghost(next));
        [
            self.collision(ghost),
            flag.map_or(0.0, |(steps, _)| self.flag_approach(steps)),
            self.ghost_escape(ghost),
            flag.map_or(0.0, |(steps, flag)| self.flag_race(steps, flag)),
            self.centrality(next),
        ]
    }

    fn collision(&self, to_ghost: u32) -> f64 {
        if to_ghost == 0 { -self.weights.collision } else { 0.0 }
    }

    fn flag_approach(&self, to_flag: u32) -> f64 {
        if to_flag < self.to_flag { self.weights.flag } else { -self.weights.flag }
    }

    fn ghost_escape(&self, to_ghost: u32) -> f64 {
        let Weights { escape, danger, .. } = *self.weights;
        let trend = if to_ghost > self.to_ghost { escape } else { -escape };
        if to_ghost == 1 { trend - danger } else { trend }
    }

    #[inline(always)]
    fn flag_race(&self, to_flag: u32, flag: Cell) -> f64 {
        let is_rival = |&ghost: &Cell| u32::from((self.distance)(ghost, flag) <= to_flag);
        match self.position.ghosts().iter().map(is_rival).sum() {
            0_u32 => self.weights.lead,
            rivals => -self.weights.rival * f64::from(rivals),
        }
    }

    fn centrality(&self, next: Cell) -> f64 {
        // Counted in half cells, since the centre may lie between two.
        let (row, column) = self.board.row_column(next);
        let halves = (2 * row + 1).abs_diff(self.board.height())
            + (2 * column + 1).abs_diff(self.board.width());
        -self.weights.centre * f64::from(halves as u32) / 2.0
    }

    /// The steps to the nearest untaken flag, and its cell. The lowest number wins a tie.
    #[inline(always)]
    fn nearest_flag(&self, from: Cell) -> Option<(u32, Cell)> {
        let flags = self.position.flags_left(self.board);
        flags.map(|flag| ((self.distance)(from, flag), flag)).min_by_key(|&(steps, _)| steps)
    }

    /// Measured from the ghost, since a one-way wall that stops it is a shelter.
    #[inline(always)]
    fn nearest_ghost(&self, to: Cell) -> u32 {
        let ghosts = self.position.ghosts().iter();
        ghosts.map(|&ghost| (self.distance)(ghost, to)).fold(u32::MAX, u32::min)
    }
}
