//! A board as a list of patterns. Each pattern is one row of the network's first layer.

use tetris_rules::Board;

/// The network knows boards of this many columns, and this many rows.
pub(crate) const SIDE: usize = 10;

/// A step in the skyline counts as at most this high.
const STEEPEST: i32 = 3;
const STEPS: usize = 2 * STEEPEST as usize + 1;
const HEIGHTS: usize = SIDE + 1;
const MASKS: usize = 1 << SIDE;

// Where each table of patterns starts.
const HEIGHT_PAIRS: usize = 0;
const SKYLINES: usize = HEIGHT_PAIRS + (SIDE - 1) * HEIGHTS * HEIGHTS;
const ROW_CELLS: usize = SKYLINES + (SIDE - 3) * STEPS * STEPS * STEPS;
const ROW_OUTLINES: usize = ROW_CELLS + MASKS;
const ROW_HOLES: usize = ROW_OUTLINES + MASKS;
const ROW_COUNTS: usize = ROW_HOLES + MASKS;
const COLUMNS_WITH_HOLES: usize = ROW_COUNTS + SIDE * HEIGHTS;
const ROWS_WITH_HOLES: usize = COLUMNS_WITH_HOLES + MASKS;
const ROWS_OVER_HOLES: usize = ROWS_WITH_HOLES + MASKS;
/// How many different patterns there are.
pub(crate) const PATTERNS: usize = ROWS_OVER_HOLES + MASKS;

/// The most patterns on one board.
const MOST: usize = 64;

/// The patterns on one board.
pub(crate) struct Patterns {
    numbers: [u16; MOST],
    count: usize,
}

impl Patterns {
    /// The patterns of the rows from `floor` up, of which there are at most [`SIDE`].
    pub(crate) fn of(board: &Board, floor: usize) -> Self {
        let mut patterns = Self { numbers: [0; MOST], count: 0 };
        let heights =
            std::array::from_fn(|x| usize::from(board.heights()[x]).saturating_sub(floor));
        patterns.add_skyline(&heights);
        patterns.add_rows(board.rows().get(floor..).unwrap_or_default());
        patterns
    }

    pub(crate) fn numbers(&self) -> &[u16] {
        &self.numbers[..self.count]
    }

    fn add(&mut self, number: usize) {
        self.numbers[self.count] = number as u16;
        self.count += 1;
    }

    /// Each pair of neighbouring heights, and each three steps in a row.
    fn add_skyline(&mut self, heights: &[usize; SIDE]) {
        let mut steps = [0; SIDE - 1];
        for x in 0..SIDE - 1 {
            self.add(HEIGHT_PAIRS + (x * HEIGHTS + heights[x]) * HEIGHTS + heights[x + 1]);
            let rise = heights[x + 1] as i32 - heights[x] as i32;
            steps[x] = (rise.clamp(-STEEPEST, STEEPEST) + STEEPEST) as usize;
        }
        for x in 0..SIDE - 3 {
            self.add(
                SKYLINES + ((x * STEPS + steps[x]) * STEPS + steps[x + 1]) * STEPS + steps[x + 2],
            );
        }
    }

    /// Each row's cells, outline and holes, and then where the holes are.
    fn add_rows(&mut self, rows: &[u16]) {
        let mut holes_in = [0; SIDE];
        let mut outline = 0;
        for (y, &row) in rows.iter().enumerate().rev() {
            let row = usize::from(row);
            outline |= row;
            holes_in[y] = outline & !row;
            self.add(ROW_CELLS + row);
            self.add(ROW_OUTLINES + outline);
            self.add(ROW_COUNTS + y * HEIGHTS + row.count_ones() as usize);
            if holes_in[y] != 0 {
                self.add(ROW_HOLES + holes_in[y]);
            }
        }

        let mut columns_with_holes = 0;
        let mut rows_with_holes = 0;
        let mut rows_over_holes = 0;
        for (y, &row) in rows.iter().enumerate() {
            rows_over_holes |= usize::from(usize::from(row) & columns_with_holes != 0) << y;
            rows_with_holes |= usize::from(holes_in[y] != 0) << y;
            columns_with_holes |= holes_in[y];
        }
        self.add(COLUMNS_WITH_HOLES + columns_with_holes);
        self.add(ROWS_WITH_HOLES + rows_with_holes);
        self.add(ROWS_OVER_HOLES + rows_over_holes);
    }
}

#[test]
fn a_covered_cell_shows_in_each_table_of_holes() {
    // The cell of column 1 in the bottom row is under one in the row above.
    let board = Board::from_rows(SIDE, SIDE, &[0b101, 0b010]).unwrap();
    let patterns = Patterns::of(&board, 0);
    let expected = [
        ROW_HOLES + 0b10,
        COLUMNS_WITH_HOLES + 0b10,
        ROWS_WITH_HOLES + 0b1,
        ROWS_OVER_HOLES + 0b10,
    ];
    for number in expected {
        assert!(patterns.numbers().contains(&(number as u16)), "{number}");
    }
    assert!(Patterns::of(&board, 1).numbers().contains(&(ROWS_WITH_HOLES as u16)));
}
