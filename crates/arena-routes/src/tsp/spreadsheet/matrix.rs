//! A table with a row and a column for each city: whole or a triangle, with or without names.

use tsp_heuristics::MAX_MATRIX_CITIES;

use super::grid::{BLANK, Grid, IF_POINTS};
use super::number::{any_number, is_number};
use super::sheet::{Row, Sheet};
use crate::tsp::cities::{Cities, Geometry};
use crate::tsp::ids::Ids;

/// Reads a matrix. Unless it is `trusted` to be one, its diagonal must look like a matrix's.
pub(super) fn read(
    sheet: &Sheet,
    header: Option<&Row>,
    body: &[Row],
    trusted: bool,
) -> Result<Cities, String> {
    let (header, body, has_labels) = match body {
        [first, rest @ ..] if numbers_head_the_columns(first, rest) => {
            (Some(first), rest, !is_number(first.cell(0)))
        }
        _ => (header, body, has_labels(header, body)),
    };
    let words = header.and_then(|header| word_columns(header, body));
    let is_aligned = words.is_some();
    let words = words.unwrap_or_else(|| has_labels.then_some(0).into_iter().collect());
    let is_distance = |column: usize| !words.contains(&column);
    let notation = sheet.notation(body[0].line, is_distance)?;
    let (mut grid, mut labels) = (Grid { rows: Vec::new(), lines: Vec::new() }, Vec::new());
    let mut rows = sheet.rows(body[0].line);
    while let Some(row) = rows.advance() {
        let on_diagonal = grid.rows.len();
        let distance = |(column, cell): (usize, &str)| match notation.finite(cell, row.line) {
            Ok(distance) if distance >= 0.0 => Ok(distance),
            _ if is_dash(cell) || (column == on_diagonal && is_no_way(cell)) => Ok(BLANK),
            Ok(_) => Err(format!("line {}: the distance {cell} is negative", row.line)),
            error => error,
        };
        let mut distances =
            row.cells_in(is_distance).enumerate().map(distance).collect::<Result<Vec<_>, _>>()?;
        while distances.pop_if(|last| last.is_nan()).is_some() {}
        if distances.len().max(on_diagonal + 1) > MAX_MATRIX_CITIES {
            return Err(format!(
                "line {}: a matrix takes at most {MAX_MATRIX_CITIES} cities; {IF_POINTS}",
                row.line
            ));
        }
        grid.rows.push(distances);
        grid.lines.push(row.line);
        labels.extend(words.first().map(|&column| row.cell(column).to_owned()));
    }

    grid.restore_triangle();
    grid.check_square()?;
    let cities = grid.rows.len();
    let titles = header
        .into_iter()
        .flat_map(|header| header.cells_in(|column| !is_aligned || is_distance(column)));
    let titles: Vec<&str> = titles.filter(|title| !title.is_empty()).collect();
    let titles = titles.len().checked_sub(cities).map(|corner| &titles[corner..]);
    if let Some(titles) = titles {
        grid.order_columns(titles, &labels);
    }
    if !trusted && !grid.has_idle_diagonal() {
        return Err(format!(
            "line {}: the table is square, but its diagonal is not zero: if it is a matrix, add --layout matrix; {IF_POINTS}",
            grid.lines[0]
        ));
    }
    grid.fill()?;

    let labels: Vec<&str> = labels.iter().map(String::as_str).collect();
    let mut warnings = Vec::new();
    let ids = (labels.len() == cities).then_some(&labels[..]).or(titles).map_or(
        Ids::rows(cities),
        |names| {
            let mut ids = Ids::rows(0);
            names.iter().for_each(|name| ids.push(name));
            super::distinct(ids, &grid.lines, &mut warnings)
        },
    );
    Ok(Cities { ids, geometry: Geometry::Matrix(grid.rows), warnings })
}

/// Whether a small table that is no sound matrix was still meant as one, and not as points.
pub(super) fn begins_like_one(header: Option<&Row>, body: &[Row]) -> bool {
    let [first, second, ..] = body else { return false };
    let skipped = usize::from(has_labels(header, body));
    let is_idle = |cell| is_dash(cell) || any_number(cell) == Some(0.0);
    let three_wide = !first.cell(skipped + 2).is_empty() && body.len() <= 3;
    let mirrored = body.len() == 3 || first.cell(skipped + 1) == second.cell(skipped);
    let idle = body.iter().enumerate().all(|(at, row)| is_idle(row.cell(skipped + at)));
    (three_wide && mirrored && idle) || names_recur(header, body)
}

fn is_dash(cell: &str) -> bool {
    matches!(cell, "" | "-" | "--" | "–" | "—")
}

/// What else people write on the diagonal.
fn is_no_way(cell: &str) -> bool {
    ["x", "inf", "infinity", "∞", "na", "n/a", "#n/a", "-1"].contains(&cell.to_lowercase().as_str())
}

fn names_recur(header: Option<&Row>, body: &[Row]) -> bool {
    header.is_some_and(|header| {
        body.iter().all(|row| header.filled().any(|title| title == row.cell(0)))
    })
}

/// The column of the header's names, wherever it is, and then any columns of notes.
fn word_columns(header: &Row, body: &[Row]) -> Option<Vec<usize>> {
    let is_title = |cell: &str| header.filled().any(|title| title == cell);
    let columns = 0..header.cells().count();
    let is_name = |column, cell| is_title(cell) && (column == 0 || !is_number(cell));
    let names =
        columns.clone().find(|&column| body.iter().all(|row| is_name(column, row.cell(column))))?;
    // A header with no corner cell stands one column to the left.
    if body.iter().any(|row| row.cell(names) == header.cell(names)) {
        return None;
    }
    let is_note = |&column: &usize| {
        let cells = || body.iter().map(|row| row.cell(column));
        column != names
            && !cells().any(is_number)
            && cells().any(|cell| !is_dash(cell) && !is_no_way(cell))
    };
    Some([names].into_iter().chain(columns.filter(is_note)).collect())
}

fn has_labels(header: Option<&Row>, body: &[Row]) -> bool {
    let names =
        body.iter().map(|row| row.cell(0)).filter(|cell| !is_number(cell) && !is_dash(cell));
    2 * names.count() > body.len() || names_recur(header, body)
}

/// Whether the first row numbers the cities, and so holds no distances.
fn numbers_head_the_columns(first: &Row, rest: &[Row]) -> bool {
    let corner = first.cell(0);
    let titles: Vec<&str> =
        first.filled().skip(usize::from(!corner.is_empty() && !is_number(corner))).collect();
    let counts_from =
        |start: usize| (start..).zip(&titles).all(|(count, title)| title.parse() == Ok(count));
    let counts = titles.len() >= 3 && (counts_from(0) || counts_from(1));
    if rest.len() < 2 {
        return false;
    }
    if is_number(corner) {
        // A row too many, and the zeros one row down.
        let is_idle = |cell| is_dash(cell) || any_number(cell) == Some(0.0);
        return counts && rest.iter().enumerate().all(|(at, row)| is_idle(row.cell(at)));
    }
    // A symmetric matrix with an empty diagonal also repeats its first row in its first column.
    let repeats = rest.len() <= titles.len()
        && rest.iter().zip(&titles).all(|(row, &title)| row.cell(0) == title);
    let corner_is_diagonal = corner == rest[0].cell(1) && (is_dash(corner) || is_no_way(corner));
    let are_whole = titles.iter().all(|title| title.parse::<u64>().is_ok());
    repeats && are_whole && (counts || !corner_is_diagonal)
}
