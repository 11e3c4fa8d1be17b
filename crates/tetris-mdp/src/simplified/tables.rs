//! The model as arrays, for those who would write their own solver.

use ndarray::Array2;
use tetris_rules::{Action, Piece};

use super::{Model, Transition};

impl Model {
    /// For each `[state, action]`, the afterstate, or -1 if there is none.
    pub fn transitions(&self) -> Array2<i32> {
        self.table(-1, |transition| transition.after as i32)
    }

    /// For each `[state, action]`, the rows cleared, or -1 if there is no afterstate.
    pub fn scores(&self) -> Array2<i8> {
        self.table(-1, |transition| transition.lines as i8)
    }

    /// For each `[state, action]`, the reward that [`solve`](Self::solve) uses: the rows cleared,
    /// or 0 if there is no afterstate.
    pub fn rewards(&self) -> Array2<f32> {
        self.table(0.0, |transition| transition.lines.into())
    }

    /// For each `[afterstate, piece]`, the next state. The seven of a row are equally likely.
    pub fn successors(&self) -> Array2<i32> {
        let state = |(after, piece)| (after + piece * self.afterstates()) as i32;
        Array2::from_shape_fn((self.afterstates(), Piece::COUNT), state)
    }

    fn table<T: Clone>(&self, none: T, entry: impl Fn(Transition) -> T) -> Array2<T> {
        let mut table = Array2::from_elem((self.states(), self.actions()), none);
        let actions: Vec<_> = Action::all(self.size()).collect();
        let positions = (0..).map_while(|state| self.position(state));
        for (row, (skyline, piece)) in table.rows_mut().into_iter().zip(positions) {
            for (cell, &action) in row.into_iter().zip(&actions) {
                if let Some((next, lines)) = skyline.place(piece, action) {
                    *cell = entry(Transition { after: next.index(), lines });
                }
            }
        }
        table
    }
}
