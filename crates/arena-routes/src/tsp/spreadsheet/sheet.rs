//! Text as rows of cells. The top of a sheet is kept, to learn its shape; the rest is streamed.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};

use super::number::{Notation, is_number, without_compass};
use crate::quoted;

const HEAD_ROWS: usize = 64;
/// The likeliest separator comes first, since a file with semicolons may hold commas too.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) line: usize,
    record: StringRecord,
    /// The empty columns left of the table.
    margin: usize,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.record.get(self.margin + column).map_or("", tidy)
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &str> {
        self.record.iter().skip(self.margin).map(tidy)
    }

    pub(super) fn cells_in(&self, wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = &str> {
        self.cells().enumerate().filter(move |&(column, _)| wanted(column)).map(|(_, cell)| cell)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells().filter(|cell| !cell.is_empty())
    }

    pub(super) fn numbers(&self) -> usize {
        self.filled().filter(|cell| is_number(without_compass(cell).1)).count()
    }

    fn is_blank_or_comment(&self) -> bool {
        let is_comment = |first: &str| {
            first.starts_with('#') && self.numbers() < 2 && self.filled().count() == 1
        };
        self.filled().next().is_none_or(is_comment)
    }
}

/// Quotes that follow a space are still on the cell.
fn tidy(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')).unwrap_or(cell)
}

pub(super) struct Sheet<'a> {
    text: Cow<'a, str>,
    separator: u8,
    margin: usize,
    pub(super) head: Vec<Row>,
}

impl<'a> Sheet<'a> {
    /// Splits at the separator that gives the most rows of numbers.
    pub(super) fn new(text: &'a str) -> Self {
        let text = text.trim_end_matches(['\x1a', '\n']);
        let top = &text[..text.floor_char_boundary(1 << 14)];
        let merit = |&separator: &u8| {
            let head = Sheet::split(top, separator).head;
            let rows = |test: fn(&Row) -> bool| head.iter().filter(|row| test(row)).count();
            (
                rows(|row| row.numbers() >= 2),
                rows(|row| row.numbers() >= 2 && row.numbers() == row.filled().count()),
                rows(|row| row.cells().count() >= 2),
            )
        };
        let mut sheet =
            Self::split(text, SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(b','));
        let indent = |row: &Row| row.cells().take_while(|cell| cell.is_empty()).count();
        let margin = sheet.head.iter().map(indent).min().unwrap_or(0);
        sheet.head.iter_mut().for_each(|row| row.margin = margin);
        Self { margin, ..sheet }
    }

    fn split(text: &'a str, separator: u8) -> Self {
        let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
        let text = if separator == b' ' {
            text.lines().map(squeezed).collect()
        } else {
            Cow::Borrowed(text)
        };
        let sheet = Self { text, separator, margin: 0, head: Vec::new() };
        let (mut rows, mut head) = (sheet.rows(1), Vec::new());
        while head.len() < HEAD_ROWS
            && let Some(row) = rows.advance()
        {
            head.push(row.clone());
        }
        Self { head, ..sheet }
    }

    pub(super) fn rows(&self, first_line: usize) -> Rows<'_> {
        let text = self.text.as_bytes();
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(self.separator)
            .from_reader(text);
        Rows { text, reader, first_line, row: Row { margin: self.margin, ..Row::default() } }
    }

    /// The row of column names if there is one, and the head's rows of data. Titles are dropped.
    pub(super) fn header_and_body(&self) -> (Option<&Row>, &[Row]) {
        let head = &self.head[..];
        let lead = head.iter().take_while(|row| row.numbers() < 2).count();
        let is_header = |row: &Row| row.numbers() == 0 && row.filled().count() >= 2;
        let is_title = |row: &&Row| row.numbers() == 0;
        // The first row of a triangle can be a name and a dash, which is no header.
        let fullest = (0..lead)
            .filter(|&at| is_header(&head[at]))
            .max_by_key(|&at| head[at].filled().count());
        match fullest {
            Some(at) => (Some(&head[at]), &head[at + 1..]),
            None => (None, &head[head.iter().take_while(is_title).count()..]),
        }
    }

    /// The decimal mark of the `used` columns, from the first cell that allows only one.
    pub(super) fn notation(
        &self,
        first_line: usize,
        used: impl Fn(usize) -> bool,
    ) -> Result<Notation, String> {
        if !self.text.contains(if self.separator == b',' { '"' } else { ',' }) {
            return Ok(Notation::Point);
        }
        let mut doubtful = None;
        let mut rows = self.rows(first_line);
        while let Some(row) = rows.advance() {
            for (_, cell) in row
                .cells()
                .enumerate()
                .filter(|&(column, cell)| used(column) && cell.contains(['.', ',']))
            {
                match [Notation::Point, Notation::Comma]
                    .map(|notation| notation.parse(without_compass(cell).1))
                {
                    [Some(_), None] => return Ok(Notation::Point),
                    [None, Some(_)] => return Ok(Notation::Comma),
                    [Some(_), Some(_)] if cell.contains(',') && doubtful.is_none() => {
                        doubtful = Some((row.line, quoted(cell)));
                    }
                    _ => {}
                }
            }
        }
        match doubtful {
            None => Ok(Notation::Point),
            // Spreadsheets turn to semicolons because the comma is their decimal mark.
            Some(_) if self.separator == b';' => Ok(Notation::Comma),
            Some((line, cell)) => Err(format!(
                "line {line}: the comma in {cell} may mark decimals or thousands: save the numbers \
                 with a decimal point and without grouping"
            )),
        }
    }
}

/// A cursor over the rows that hold something.
pub(super) struct Rows<'a> {
    text: &'a [u8],
    reader: csv::Reader<&'a [u8]>,
    first_line: usize,
    row: Row,
}

impl Rows<'_> {
    pub(super) fn advance(&mut self) -> Option<&Row> {
        loop {
            // The reader's position is before the empty lines that it is about to skip.
            let position = self.reader.position();
            let ahead = self.text.iter().skip(position.byte() as usize);
            self.row.line =
                position.line() as usize + ahead.take_while(|&&byte| byte == b'\n').count();
            // Text in memory, with rows of any length, gives no error.
            if !self.reader.read_record(&mut self.row.record).ok()? {
                return None;
            }
            if self.row.line >= self.first_line && !self.row.is_blank_or_comment() {
                return Some(&self.row);
            }
        }
    }
}
