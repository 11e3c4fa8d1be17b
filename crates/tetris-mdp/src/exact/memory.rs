//! How much memory a solve will take, worked out before anything is allocated.

use super::groups::free_cells;
use crate::Rules;

/// The two arrays that are indexed by key while the boards are found and numbered.
const BYTES_PER_KEY: f64 = 8.0;
/// A group's values and its moves.
const BYTES_PER_GROUP: f64 = 190.0;
/// About this share of the groups that [`candidates`] counts can be reached in play.
const REACHED: f64 = 0.62;

pub(super) fn estimate(rules: Rules, max_holes: Option<u32>) -> f64 {
    let keys = f64::from(rules.width() * rules.height() - free_cells(rules.width())).exp2();
    keys * BYTES_PER_KEY + candidates(rules, max_holes) * REACHED * BYTES_PER_GROUP
}

/// Counts the keys that have few enough holes. Columns are independent, so the counts by number of
/// holes are multiplied as polynomials.
fn candidates(rules: Rules, max_holes: Option<u32>) -> f64 {
    let mut by_holes = vec![1.0];
    for x in 0..rules.width() {
        let column = columns_by_holes(rules.height() - u32::from(x < free_cells(rules.width())));
        let mut product = vec![0.0; by_holes.len() + column.len()];
        for (a, boards) in by_holes.iter().enumerate() {
            for (b, columns) in column.iter().enumerate() {
                product[a + b] += boards * columns;
            }
        }
        by_holes = product;
    }
    by_holes
        .iter()
        .take(max_holes.map_or(usize::MAX, |most| (most as usize).saturating_add(1)))
        .sum()
}

/// How many columns of this many cells have 0, 1, 2... holes.
fn columns_by_holes(cells: u32) -> Vec<f64> {
    // With `k` holes under the top cell there are C(cells, k + 1) columns, and one more is empty.
    let mut ways = 1.0;
    let counts = (0..cells).map(|holes| {
        ways *= f64::from(cells - holes) / f64::from(holes + 1);
        ways + f64::from(holes == 0)
    });
    counts.collect()
}
