//! Tetris in numbers: the usable cells from the floor up, and then a 1 for the piece.

use arena_contest::{Error, Observer};
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_rules::{Action, Board, Piece, State, Tetris, View};

use super::{Agent, Encoded, read};

#[derive(Deserialize)]
struct BotView {
    rows: Vec<Vec<u8>>,
    piece: usize,
    mark: usize,
}

impl Encoded for Tetris {
    type Options = arena_tetris::Options;

    fn shape(&self, _: &State) -> Vec<usize> {
        vec![self.width() * self.usable_rows() + Piece::COUNT]
    }

    fn observe(&self, state: &State, _: Agent, observation: &mut [f32]) {
        let View { board, piece, .. } = state.view();
        let (cells, pieces) = observation.split_at_mut(self.width() * self.usable_rows());
        for (cells, row) in cells.chunks_mut(self.width()).zip(board.rows()) {
            for (column, cell) in cells.iter_mut().enumerate() {
                *cell = f32::from(row >> column & 1);
            }
        }
        pieces[piece.id()] = 1.0;
    }

    fn action_count(&self) -> usize {
        4 * self.width()
    }

    fn mask(&self, state: &State, _: Agent, mask: &mut [i8]) {
        for action in state.view().piece.legal_actions(self.width()) {
            mask[action.index(self.width())] = 1;
        }
    }

    fn action(&self, _seat: usize, numbers: &[usize]) -> Option<Action> {
        Action::from_index(numbers[0], self.width())
    }

    fn total_reward(&self, state: &State, _seat: usize) -> f64 {
        state.lines() as f64
    }

    fn legal_answers(&self, state: &State, _seat: usize) -> Vec<Value> {
        let actions = state.view().piece.distinct_actions(self.width());
        actions.map(|action| json!([action.rotation, action.column])).collect()
    }

    fn resume(self, _board: &Value, view: &Value, seed: u64) -> Result<(Self, State), Error> {
        let view: BotView = read(view)?;
        let bits =
            |row: &Vec<u8>| row.iter().rfold(0, |bits, &cell| bits << 1 | u16::from(cell != 0));
        let rows: Vec<u16> = view.rows.iter().map(bits).collect();
        let board =
            Board::from_rows(self.width(), self.usable_rows(), &rows).map_err(Error::input)?;
        let piece = self.piece_set().pieces().get(view.piece).copied();
        let piece = piece.ok_or_else(|| Error::input("a piece is a number from 0 to 6"))?;
        Ok((self, State::resume(&View::new(&board, piece, self.piece_set(), view.mark), seed)))
    }

    fn optimum(&self, observer: Observer) -> Result<f64, Error> {
        arena_tetris::optimum(self, observer)
    }
}
