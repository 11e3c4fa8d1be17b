//! The numbers of a matrix, on their way from a sheet's rows to a full square.

use std::collections::HashMap;

/// Stands for a cell with no distance in it.
pub(super) const BLANK: f64 = f64::NAN;
pub(super) const IF_POINTS: &str = "if these are points, add a header that names x and y";

/// Rows of distances without their trailing blanks, and the line of each.
pub(super) struct Grid {
    pub(super) rows: Vec<Vec<f64>>,
    pub(super) lines: Vec<usize>,
}

impl Grid {
    fn at(&self, row: usize, column: usize) -> f64 {
        self.rows[row].get(column).copied().unwrap_or(BLANK)
    }

    /// Whether only cells at such places are filled.
    fn is_within(&self, place: fn(usize, usize) -> bool) -> bool {
        self.rows.iter().enumerate().all(|(row, cells)| {
            cells.iter().enumerate().all(|(column, cell)| cell.is_nan() || place(row, column))
        })
    }

    /// Whether the diagonal is blank, zero, or one filler that is no less than any distance.
    pub(super) fn has_idle_diagonal(&self) -> bool {
        let diagonal = || (0..self.rows.len()).map(|city| self.at(city, city));
        let filler = self.at(0, 0);
        let is_filler = || {
            diagonal().all(|cell| cell == filler)
                && self.rows.iter().flatten().all(|&cell| cell.is_nan() || cell <= filler)
                && self.rows.iter().flatten().any(|&cell| cell < filler)
        };
        diagonal().all(|cell| cell.is_nan() || cell == 0.0) || is_filler()
    }

    /// Puts a triangle's cells in their places, if it was pushed left or lost its empty row.
    pub(super) fn restore_triangle(&mut self) {
        let (count, width) = (self.rows.len(), self.rows[0].len());
        let shrinks = self.rows.iter().enumerate().all(|(row, cells)| row + cells.len() == width);
        if shrinks && count >= 2 && (width == count || width + 1 == count) {
            for (row, cells) in self.rows.iter_mut().enumerate() {
                cells.splice(..0, vec![BLANK; row + count - width]);
            }
        }
        if count < 2 {
            return;
        }
        let is_upper = self.is_within(|row, column| column >= row);
        if !self.has_idle_diagonal() {
            if is_upper {
                self.rows.iter_mut().for_each(|cells| cells.insert(0, BLANK));
            } else if self.is_within(|row, column| column <= row) {
                self.rows.insert(0, Vec::new());
                self.lines.insert(0, self.lines[0]);
            }
        }
        if is_upper && self.rows[0].len() == count + 1 {
            self.rows.push(Vec::new());
            self.lines.push(self.lines[count - 1]);
        }
    }

    pub(super) fn check_square(&self) -> Result<(), String> {
        let (rows, width) = (self.rows.len(), self.rows.iter().map(Vec::len).max().unwrap_or(0));
        // The last column of a lower triangle may be blank: it holds only the diagonal.
        let blank_columns = usize::from(self.is_within(|row, column| column <= row));
        let line = match self.rows.iter().position(|cells| cells.len() > rows) {
            Some(0) => self.lines[rows - 1],
            Some(row) => self.lines[row],
            None if width + blank_columns < rows => self.lines[width],
            None => return Ok(()),
        };
        Err(format!("line {line}: the matrix has {rows} rows but {width} columns; {IF_POINTS}"))
    }

    /// Brings the columns into the rows' order, if they have the same names.
    pub(super) fn order_columns(&mut self, titles: &[&str], labels: &[String]) {
        let mut columns: HashMap<&str, usize> = titles.iter().copied().zip(0..).collect();
        let order: Option<Vec<usize>> =
            labels.iter().map(|label| columns.remove(label.as_str())).collect();
        if let Some(order) = order.filter(|order| order.len() == titles.len() && !order.is_sorted())
        {
            for row in 0..self.rows.len() {
                self.rows[row] = order.iter().map(|&column| self.at(row, column)).collect();
            }
        }
    }

    /// Mirrors a triangle. Any other gap is an error, since the way back may differ.
    pub(super) fn fill(&mut self) -> Result<(), String> {
        let cities = self.rows.len();
        let is_lower = self.is_within(|row, column| column <= row);
        let is_upper = !is_lower && self.is_within(|row, column| column >= row);
        let is_mirrored = |row, column| (is_lower && column > row) || (is_upper && column < row);
        for row in 0..cities {
            let is_missing = |&column: &usize| {
                column != row && !is_mirrored(row, column) && self.at(row, column).is_nan()
            };
            if let Some(column) = (0..cities).find(is_missing) {
                return Err(format!(
                    "line {}: distance {} of {cities} is missing",
                    self.lines[row],
                    column + 1
                ));
            }
        }
        for row in 0..cities {
            self.rows[row].resize(cities, BLANK);
            for column in (0..cities).filter(|&column| is_mirrored(row, column)) {
                self.rows[row][column] = self.at(column, row);
            }
        }
        Ok(())
    }
}
