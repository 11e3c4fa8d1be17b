//! How long Pacman can be sure to last, whatever the ghosts do.

use pacman_rules::{Board, Cell, Direction, Position};

/// The most turns, up to `horizon`, that Pacman is sure to survive if it begins with `way`.
///
/// It asks for one route that no ghost can cut. That is more cautious than minimax, in which
/// Pacman may still react, and far cheaper.
pub(super) fn safe_turns(board: &Board, position: &Position, way: Direction, horizon: u32) -> u32 {
    let is_cut =
        |cell, turn| position.ghosts().iter().any(|&ghost| can_reach(board, ghost, cell, turn));
    let mut ends = vec![(board.aim(position.pacman, way), position.taken)];
    for turn in 1..=horizon {
        ends.retain(|&(cell, _)| !is_cut(cell, turn));
        if ends.is_empty() {
            return turn - 1;
        }
        if ends.iter().any(|&(cell, taken)| taken | board.flag_bit(cell) == board.all_flags()) {
            break;
        }
        let onward = |&(cell, taken): &(Cell, u8)| {
            board.exits(cell).map(move |way| (board.aim(cell, way), taken | board.flag_bit(cell)))
        };
        ends = ends.iter().flat_map(onward).collect();
        ends.sort_unstable();
        ends.dedup();
    }
    horizon
}

/// Whether the ghost might be on `cell` within `turns`. Being early counts: it can then wait, or
/// exchange cells with Pacman.
fn can_reach(board: &Board, ghost: Cell, cell: Cell, turns: u32) -> bool {
    let may_enter = || {
        let is_entry = |from| board.ghost_exits(from).any(|way| board.aim(from, way) == cell);
        board.flag_bit(cell) == 0
            || Direction::ALL.iter().any(|&way| is_entry(board.aim(cell, way)))
    };
    ghost == cell || (board.distances().between(ghost, cell) <= turns && may_enter())
}
