//! The textbook solver, for small boards: list every board, then apply Bellman's equation to each
//! until nothing changes.

use std::collections::HashMap;

use tetris_rules::{Board, Piece, Tetris};

/// The lines that a move scores, and the number of the board that it leaves, unless that is lost.
type Outcome = (f64, Option<usize>);

/// The value of each board that play can reach without passing `max_holes`.
///
/// Sweeps stop when no value changes by more than 1e-10. It needs about a kilobyte for each board.
pub fn values(game: &Tetris, max_holes: Option<u32>) -> HashMap<Board, f64> {
    let (boards, outcomes) = explore(game, max_holes);
    let mut values = vec![0.0; boards.len()];
    loop {
        let mut residual: f64 = 0.0;
        for (board, by_piece) in outcomes.iter().enumerate().rev() {
            let worth = |&(lines, next): &Outcome| lines + next.map_or(0.0, |next| values[next]);
            let best = |moves: &Vec<Outcome>| moves.iter().map(worth).fold(0.0, f64::max);
            let value = by_piece.iter().map(best).sum::<f64>() / Piece::COUNT as f64;
            residual = residual.max((value - values[board]).abs());
            values[board] = value;
        }
        if residual <= 1e-10 {
            return boards.into_iter().zip(values).collect();
        }
    }
}

/// The boards in breadth-first order, and for each of them the outcomes of each piece's moves.
fn explore(game: &Tetris, max_holes: Option<u32>) -> (Vec<Board>, Vec<[Vec<Outcome>; 7]>) {
    let mut boards = vec![game.empty_board()];
    let mut numbers = HashMap::from([(game.empty_board(), 0)]);
    let mut outcomes = Vec::new();
    while let Some(&board) = boards.get(outcomes.len()) {
        outcomes.push(game.piece_set().pieces().map(|piece| {
            let outcome = |action| {
                let mut next = board;
                let lines = next.place(piece, action)?.lines;
                if next.overflows() || max_holes.is_some_and(|most| next.holes() > most) {
                    return (lines > 0).then_some((lines.into(), None));
                }
                let number = *numbers.entry(next).or_insert_with(|| {
                    boards.push(next);
                    boards.len() - 1
                });
                Some((lines.into(), Some(number)))
            };
            piece.distinct_actions(game.width()).filter_map(outcome).collect()
        }));
    }
    (boards, outcomes)
}
