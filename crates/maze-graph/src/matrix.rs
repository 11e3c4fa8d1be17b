//! Distance matrices.

use ndarray::Array2;

use crate::{Cell, Maze};

/// The entry of a distance matrix where there is no route.
pub const UNREACHABLE: u64 = u64::MAX;

impl Maze {
    /// The distances between chosen cells: entry `[i, j]` is from `cells[i]` to `cells[j]`, or
    /// [`UNREACHABLE`].
    pub fn distance_matrix(&self, cells: &[Cell]) -> Array2<u64> {
        let mut matrix = Array2::zeros((cells.len(), cells.len()));
        for (mut row, &from) in matrix.rows_mut().into_iter().zip(cells) {
            let table = self.routes_from(from);
            for (entry, &to) in row.iter_mut().zip(cells) {
                *entry = table.distance(to).unwrap_or(UNREACHABLE);
            }
        }
        matrix
    }
}
