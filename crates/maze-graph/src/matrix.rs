//! Distance matrices.

use ndarray::{Array2, ArrayView1};

use crate::elimination::Elimination;
use crate::{Cell, Maze, MazeError};

/// The entry of a distance matrix where there is no route.
pub const UNREACHABLE: u64 = u64::MAX;

/// The largest [area](Maze::area) that [`Maze::all_pairs`] accepts. Its matrix takes 2 GiB.
pub const MAX_ALL_PAIRS_CELLS: usize = 1 << 14;

impl Maze {
    /// The distances between chosen cells: entry `[i, j]` is from `cells[i]` to `cells[j]`, or
    /// [`UNREACHABLE`]. A hole is unreachable even from itself.
    ///
    /// It takes one search from each cell, which stops once it has met all the others.
    pub fn distance_matrix(&self, cells: &[Cell]) -> Array2<u64> {
        let mut chosen = vec![false; self.area()];
        for &cell in cells.iter().filter(|&&cell| self.contains(cell)) {
            chosen[cell.index()] = true;
        }
        let distinct = chosen.iter().filter(|&&chosen| chosen).count();
        let mut matrix = Array2::zeros((cells.len(), cells.len()));
        for (mut row, &from) in matrix.rows_mut().into_iter().zip(cells) {
            let mut missing = distinct;
            let met_all = |cell: Cell| {
                missing -= usize::from(chosen[cell.index()]);
                missing == 0
            };
            self.search_until(from, met_all, |table, _| {
                for (entry, &to) in row.iter_mut().zip(cells) {
                    *entry = table.distance(to).unwrap_or(UNREACHABLE);
                }
            });
        }
        matrix
    }

    /// The distances between all cells: entry `[from.index(), to.index()]`, or [`UNREACHABLE`].
    /// A hole is unreachable even from itself.
    ///
    /// This is much faster than a search from each cell, because a cell's row is mostly the
    /// smaller of two or three other rows.
    ///
    /// # Errors
    /// If the maze's area is over [`MAX_ALL_PAIRS_CELLS`].
    pub fn all_pairs(&self) -> Result<Array2<u64>, MazeError> {
        let area = self.area();
        if area > MAX_ALL_PAIRS_CELLS {
            return Err(MazeError::TooManyPairs(area));
        }
        let Elimination { links_up, preorder, subtree_size } = Elimination::new(self);

        // In preorder, the links down into a cell's descendants are one slice, from the top down.
        let mut descents = Vec::new();
        let mut first_descent = vec![0];
        for &cell in &preorder {
            descents.extend(links_up[cell].iter().map(|link| (link.other, cell, link.back)));
            first_descent.push(descents.len());
        }

        let mut matrix = Array2::zeros((area, area));
        let mut row = vec![0; area];
        for hole in (0..area).filter(|&index| !self.contains(Cell::new(index))) {
            matrix.row_mut(hole).fill(UNREACHABLE);
        }
        for (position, &cell) in preorder.iter().enumerate() {
            // A route that starts by climbing goes on as in the finished row of an ancestor.
            row.fill(UNREACHABLE);
            for link in &links_up[cell] {
                let onward = matrix.row(link.other).to_slice().expect("rows are contiguous");
                shorten(&mut row, link.there, onward);
            }
            // Any other route only descends.
            row[cell] = 0;
            let below = first_descent[position + 1]..first_descent[position + subtree_size[cell]];
            for &(from, to, weight) in &descents[below] {
                row[to] = row[to].min(row[from].saturating_add(weight));
            }
            matrix.row_mut(cell).assign(&ArrayView1::from(&row));
        }
        Ok(matrix)
    }
}

/// Lowers each entry of `row` to `step` plus the same entry of `onward`, if that is less.
fn shorten(row: &mut [u64], step: u64, onward: &[u64]) {
    for (entry, &rest) in row.iter_mut().zip(onward) {
        *entry = (*entry).min(rest.saturating_add(step));
    }
}
