//! Choosing the move that leaves the least risk.

use game_core::{Bot, BotRng, Thought};
use tetris_rules::{Action, Board, Piece, Tetris, View};

use crate::network::{Network, TRAINED};
use crate::patterns::{Patterns, SIDE};

/// The risk of a stack that grows out of the network's sight, which is above any other but a loss's.
const OUT_OF_SIGHT: f32 = 100.0;
const LOST: f32 = 200.0;
/// On a tall board, the network sees at most this many of the stack's top rows before a move.
const ROWS_SEEN: usize = 8;
/// How many moves a thought shows.
const SHOWN: usize = 3;

/// The trained player. It needs a board on which it [can play](Self::can_play).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Learned {
    /// How many of the best moves are searched. With fewer than two, there is no search.
    moves: usize,
}

/// A move, and the risk of the board that it leaves.
#[derive(Clone, Copy)]
pub(crate) struct Scored {
    pub(crate) action: Action,
    pub(crate) risk: f32,
}

impl Scored {
    /// The chance that the game is lost soon.
    pub(crate) fn chance(self) -> f32 {
        libm::expf(self.risk.min(0.0))
    }
}

impl Learned {
    /// A player that tries each next piece after each of its best `moves` moves.
    pub fn with_lookahead(moves: usize) -> Self {
        Self { moves }
    }

    /// Whether the board has ten columns and at least ten rows.
    pub fn can_play(board: &Board) -> bool {
        board.width() == SIDE && board.usable_rows() >= SIDE
    }

    /// The best move. It loses only if every move does.
    ///
    /// # Panics
    /// If it cannot play on this board.
    pub fn best(&self, view: &View) -> Action {
        assert!(Self::can_play(view.board), "the board must be 10 wide and at least 10 high");
        if self.moves < 2 {
            return safest(&TRAINED, view.board, view.piece, floor_of(view.board)).action;
        }
        self.ranked(view)[0].action
    }

    /// The moves that it considers, the safest first.
    fn ranked(&self, view: &View) -> Vec<Scored> {
        let floor = floor_of(view.board);
        let mut moves = Vec::new();
        score_moves(&TRAINED, view.board, view.piece, floor, |scored| moves.push(scored));
        moves.sort_by(|a, b| a.risk.total_cmp(&b.risk));
        if self.moves < 2 {
            return moves;
        }
        moves.truncate(self.moves);
        for scored in moves.iter_mut().filter(|scored| scored.risk < OUT_OF_SIGHT) {
            let mut board = *view.board;
            board.place(view.piece, scored.action);
            let replies =
                view.piece_set.pieces().map(|piece| safest(&TRAINED, &board, piece, floor));
            scored.risk = libm::logf(mean_chance(&replies));
        }
        moves.sort_by(|a, b| a.risk.total_cmp(&b.risk));
        moves
    }
}

impl Bot<Tetris> for Learned {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Option<Action> {
        Some(self.best(view))
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        let mut thought = Thought::default().note("a move's value is minus its risk");
        for Scored { action, risk } in self.ranked(view).into_iter().take(SHOWN) {
            thought = thought.choice(action.to_string(), (-risk).into(), &[]);
        }
        Some(thought)
    }
}

/// The lowest row that the network sees.
fn floor_of(board: &Board) -> usize {
    board.height().saturating_sub(ROWS_SEEN).min(board.usable_rows() - SIDE)
}

pub(crate) fn mean_chance(replies: &[Scored]) -> f32 {
    replies.iter().map(|reply| reply.chance()).sum::<f32>() / replies.len() as f32
}

/// The move with the least risk; the first, among equals.
pub(crate) fn safest(network: &Network, board: &Board, piece: Piece, floor: usize) -> Scored {
    let mut best = Scored { action: Action::default(), risk: f32::INFINITY };
    score_moves(network, board, piece, floor, |scored| {
        if scored.risk < best.risk {
            best = scored;
        }
    });
    best
}

fn score_moves(
    network: &Network,
    board: &Board,
    piece: Piece,
    floor: usize,
    mut take: impl FnMut(Scored),
) {
    for action in piece.distinct_actions(SIDE) {
        let mut after = *board;
        after.place(piece, action);
        let risk = if after.overflows() {
            LOST
        } else if after.height() > floor + SIDE {
            OUT_OF_SIGHT
        } else {
            network.risk(&Patterns::of(&after, floor))
        };
        take(Scored { action, risk });
    }
}

#[cfg(test)]
mod tests {
    use tetris_rules::PieceSet;

    use super::*;

    #[test]
    fn it_outlives_a_short_game_on_each_board_with_and_without_search() {
        for (rows, moves) in [(10, 1), (10, 3), (20, 1), (28, 2)] {
            let mut state = Tetris::new(SIDE, rows, PieceSet::Standard).unwrap().opening(7);
            for _ in 0..3000 {
                state.play(Some(Learned::with_lookahead(moves).best(&state.view())));
            }
            assert!(!state.is_over(), "{rows} rows, {moves} moves");
        }
    }

    #[test]
    fn it_finds_the_one_move_that_does_not_lose() {
        for rows in [10, 20] {
            let board = Board::from_rows(SIDE, rows, &vec![0b11_1110_1111; rows]).unwrap();
            let view = View::new(&board, Piece::I, PieceSet::Standard, 0);
            for moves in [1, 3] {
                let best = Learned::with_lookahead(moves).best(&view);
                assert_eq!(best, Action { rotation: 0, column: 4 });
            }
        }
    }
}
