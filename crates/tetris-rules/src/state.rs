use game_core::scramble;

use crate::{Action, Board, Piece, PieceSet};

/// What a player sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View<'a> {
    /// The stack.
    pub board: &'a Board,
    /// The piece to place now.
    pub piece: Piece,
    /// The set from which the later pieces come.
    pub piece_set: PieceSet,
    /// The course's mark: the largest [`Board::hole_mark`] so far, each taken before the move's
    /// full rows were removed. It never falls, and has no effect on play.
    pub mark: usize,
}

impl<'a> View<'a> {
    /// Any position, to put to a bot.
    pub const fn new(board: &'a Board, piece: Piece, piece_set: PieceSet, mark: usize) -> Self {
        Self { board, piece, piece_set, mark }
    }
}

/// One moment of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    board: Board,
    piece: Piece,
    piece_set: PieceSet,
    mark: usize,
    lines: u64,
    pieces: u64,
    over: bool,
    /// With the number of pieces placed, this fixes the next piece.
    key: u64,
}

impl State {
    /// A game that goes on from `view` with no score yet, and draws its later pieces from `seed`.
    pub fn resume(view: &View, seed: u64) -> Self {
        let &View { board: &board, piece, piece_set, mark } = view;
        // The salt keeps the pieces apart from the bots' streams, which come from the same seed.
        let key = scramble(seed ^ u64::from_be_bytes(*b"tetromin"));
        Self { board, piece, piece_set, mark, lines: 0, pieces: 0, over: board.overflows(), key }
    }

    pub(crate) fn opening(board: &Board, piece_set: PieceSet, seed: u64) -> Self {
        let mut state = Self::resume(&View::new(board, Piece::I, piece_set, 0), seed);
        state.draw();
        state
    }

    /// What the player sees.
    #[inline]
    pub const fn view(&self) -> View<'_> {
        View::new(&self.board, self.piece, self.piece_set, self.mark)
    }

    /// How many rows have been removed.
    pub const fn lines(&self) -> u64 {
        self.lines
    }

    /// How many pieces have been placed.
    pub const fn pieces(&self) -> u64 {
        self.pieces
    }

    /// Whether the game is lost.
    pub const fn is_over(&self) -> bool {
        self.over
    }

    /// Plays the current piece and draws the next. `None` gives up, and an action that does not
    /// [fit](Board::fits) does the same. A lost game stays as it is.
    #[inline]
    pub fn play(&mut self, action: Option<Action>) {
        if self.over || action.and_then(|action| self.board.land(self.piece, action)).is_none() {
            self.over = true;
            return;
        }
        self.mark = self.mark.max(self.board.hole_mark());
        self.lines += u64::from(self.board.clear_rows_from(0));
        self.pieces += 1;
        self.over = self.board.overflows();
        self.draw();
    }

    #[inline]
    fn draw(&mut self) {
        let bits = scramble(self.key.wrapping_add(scramble(self.pieces)));
        self.piece = self.piece_set.pieces()[(bits % Piece::COUNT as u64) as usize];
    }
}
