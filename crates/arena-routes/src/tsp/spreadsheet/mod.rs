//! Points or a distance matrix, from CSV as spreadsheets save it.

mod grid;
mod header;
mod matrix;
mod number;
mod points;
mod sheet;

use super::cities::Cities;
use super::ids::Ids;
use crate::quoted;
use header::Columns;
use sheet::Sheet;

/// Room for the largest matrix, with names and notes beside it.
const MOST_COLUMNS: usize = tsp_heuristics::MAX_MATRIX_CITIES + 100;

/// What a table holds.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Layout {
    /// A row for each city, with its coordinates
    Points,
    /// A row and a column for each city
    Matrix,
}

pub(super) fn read(text: &str, layout: Option<Layout>) -> Result<Cities, String> {
    let sheet = Sheet::new(text);
    if let Some(row) = sheet.head.iter().find(|row| row.cells().count() > MOST_COLUMNS) {
        return Err(format!("line {}: a table takes at most {MOST_COLUMNS} columns", row.line));
    }
    if layout != Some(Layout::Matrix)
        && let Some((header, columns)) = Columns::named(&sheet)?
    {
        return points::read(&sheet, header.line + 1, &columns);
    }
    let (header, body) = sheet.header_and_body();
    let first_line = body.first().ok_or("there are no points and no distances in it")?.line;
    let as_points = || points::read(&sheet, first_line, &Columns::guessed(body)?);
    let as_matrix = |trusted| matrix::read(&sheet, header, body, trusted);
    match layout {
        Some(Layout::Points) => as_points(),
        Some(Layout::Matrix) => as_matrix(true),
        None if header::numeric_columns(body).len() > 3 => as_matrix(false),
        // At most three columns of numbers: a matrix only if it has the very shape of one.
        None if body.len() > 4 => as_points(),
        None => match as_matrix(false) {
            Ok(mut cities) => {
                if header.is_none() && body.len() > 1 && as_points().is_ok() {
                    let doubt =
                        "read as a distance matrix; if these are points, add --layout points";
                    cities.warnings.push(doubt.to_owned());
                }
                Ok(cities)
            }
            Err(cause) if matrix::begins_like_one(header, body) => Err(cause),
            Err(_) => as_points(),
        },
    }
}

/// The ids if they tell the cities apart, or else the row numbers.
fn distinct(ids: Ids, lines: &[usize], warnings: &mut Vec<String>) -> Ids {
    let Some(city) = ids.first_unfit() else { return ids };
    let (line, id) = (lines[city], quoted(&ids.name(city)));
    warnings
        .push(format!("line {line}: the id {id} is empty or repeated, so cities go by row number"));
    Ids::rows(lines.len())
}
