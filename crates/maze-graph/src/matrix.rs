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
        let Elimination { links_up, preorder, subtree_size, depth } = Elimination::new(self);

        // In preorder, the links down into a cell's descendants are one slice, from the top down.
        let mut descents = Vec::new();
        let mut first_descent = vec![0];
        for &cell in &preorder {
            descents.extend(links_up[cell].iter().map(|link| (link.other, cell, link.back)));
            first_descent.push(descents.len());
        }

        let mut matrix = Array2::zeros((area, area));
        for hole in (0..area).filter(|&index| !self.contains(Cell::new(index))) {
            matrix.row_mut(hole).fill(UNREACHABLE);
        }
        // The rows of the current cell's ancestors, by depth. They are `f64` because every
        // processor has a vector minimum for it, and it is exact far past the longest distance.
        let mut rows = vec![vec![0.0; area]; depth.iter().max().map_or(0, |deepest| deepest + 1)];
        for (position, &cell) in preorder.iter().enumerate() {
            let (ancestors, deeper) = rows.split_at_mut(depth[cell]);
            let row = deeper[0].as_mut_slice();
            // A route that starts by climbing goes on as in the finished row of an ancestor.
            row.fill(f64::INFINITY);
            for link in &links_up[cell] {
                for (entry, &onward) in row.iter_mut().zip(&ancestors[depth[link.other]]) {
                    *entry = shorter(*entry, link.there + onward);
                }
            }
            // Any other route only descends.
            row[cell] = 0.0;
            let below = first_descent[position + 1]..first_descent[position + subtree_size[cell]];
            for &(from, to, weight) in &descents[below] {
                row[to] = shorter(row[to], row[from] + weight);
            }
            let distances = ArrayView1::from(&*row);
            matrix
                .row_mut(cell)
                .zip_mut_with(&distances, |entry, &distance| *entry = whole(distance));
        }
        Ok(matrix)
    }
}

/// `f64::min` without its care for NaN, which makes it a single instruction.
#[inline]
fn shorter(first: f64, second: f64) -> f64 {
    if first < second { first } else { second }
}

/// `distance as u64` for a whole number under 2^52 or infinity, in a form that vectorises.
#[inline]
fn whole(distance: f64) -> u64 {
    // From 2^52 on, consecutive whole numbers have consecutive bit patterns.
    const SHIFT: f64 = (1u64 << 52) as f64;
    let number = (distance + SHIFT).to_bits() - SHIFT.to_bits();
    if distance == f64::INFINITY { UNREACHABLE } else { number }
}
