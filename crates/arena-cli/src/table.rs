//! Text in aligned columns.

use std::fmt;

use crate::terminal::printable;

pub(crate) struct Table {
    /// This many columns hold words and align left; the rest hold numbers and align right.
    text_columns: usize,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(text_columns: usize) -> Self {
        Self { text_columns, rows: Vec::new() }
    }

    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| printable(cell.as_ref())).collect());
    }

    fn width(&self, column: usize) -> usize {
        self.rows
            .iter()
            .filter_map(|row| row.get(column))
            .map(|cell| cell.chars().count())
            .max()
            .unwrap_or(0)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let columns = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let widths: Vec<usize> = (0..columns).map(|column| self.width(column)).collect();
        let pad = |(column, (cell, &width)): (usize, (&String, &usize))| match column
            < self.text_columns
        {
            true => format!("{cell:<width$}"),
            false => format!("{cell:>width$}"),
        };
        let line = |row: &Vec<String>| {
            let cells: Vec<String> = row.iter().zip(&widths).enumerate().map(pad).collect();
            cells.join("  ").trim_end().to_owned()
        };
        out.write_str(&self.rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
