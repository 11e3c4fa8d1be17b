//! The moves that the ghosts can make together.

use pacman_rules::{Board, Directions, GhostMoves, MAX_GHOSTS, Position, free_directions};

/// Calls `visit` with each joint move in which every ghost takes a free direction, or stays for
/// want of one. `narrow` is given a ghost's number and free directions, and keeps at least one.
pub(crate) fn for_each_joint_move(
    board: &Board,
    position: &Position,
    narrow: impl Fn(usize, Directions) -> Directions,
    mut visit: impl FnMut(GhostMoves),
) {
    extend(board, position, [None; MAX_GHOSTS], 0, &narrow, &mut visit);
}

fn extend(
    board: &Board,
    position: &Position,
    mut moves: GhostMoves,
    ghost: usize,
    narrow: &impl Fn(usize, Directions) -> Directions,
    visit: &mut impl FnMut(GhostMoves),
) {
    if ghost == position.ghosts().len() {
        return visit(moves);
    }
    let free = free_directions(board, position, &moves[..ghost]);
    if free.is_empty() {
        return extend(board, position, moves, ghost + 1, narrow, visit);
    }
    for direction in narrow(ghost, free) {
        moves[ghost] = Some(direction);
        extend(board, position, moves, ghost + 1, narrow, visit);
    }
}
