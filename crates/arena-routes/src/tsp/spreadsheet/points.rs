//! A table with a row for each city.

use tsp_heuristics::MAX_CITIES;

use super::header::Columns;
use super::number::{is_number, without_compass};
use super::sheet::Sheet;
use crate::tsp::cities::{Cities, Geometry};
use crate::tsp::ids::Ids;

pub(super) fn read(sheet: &Sheet, first_line: usize, columns: &Columns) -> Result<Cities, String> {
    let notation = sheet.notation(first_line, |column| columns.axes.contains(&column))?;
    let header = sheet.head.iter().rev().find(|row| row.line < first_line);
    let (mut points, mut lines, mut ids) = (Vec::new(), Vec::new(), Ids::rows(0));
    let mut rows = sheet.rows(first_line);
    while let Some(row) = rows.advance() {
        let line = row.line;
        // Files that were joined end to end repeat their header.
        if header.is_some_and(|header| header.cells().eq(row.cells())) {
            continue;
        }
        if columns.titles.is_some_and(|titles| is_number(row.cell(titles))) {
            return Err(format!(
                "line {line}: there are more numbers than the header has columns: name each column, and quote a cell that holds the separator"
            ));
        }
        let mut point = [0.0; 3];
        for (coordinate, &column) in point.iter_mut().zip(&columns.axes) {
            let cell = row.cell(column);
            let (sign, cell) = if columns.on_globe { without_compass(cell) } else { (1.0, cell) };
            *coordinate = sign * notation.finite(cell, line)?;
        }
        if columns.on_globe && (point[0].abs() > 360.0 || point[1].abs() > 90.0) {
            let [longitude, latitude, _] = point;
            return Err(format!(
                "line {line}: latitude {latitude}, longitude {longitude} is not on the globe"
            ));
        }
        if points.len() == MAX_CITIES {
            return Err(format!(
                "line {line}: a table of points takes at most {MAX_CITIES} cities"
            ));
        }
        points.push(point);
        lines.push(line);
        if let Some(column) = columns.id {
            ids.push(row.cell(column));
        }
    }

    let mut warnings = Vec::new();
    if let Some(&line) = lines.last()
        && columns.id.is_some()
        && ids.name(lines.len() - 1).eq_ignore_ascii_case("total")
    {
        warnings.push(format!("line {line}: 'Total' is read as a city"));
    }
    let is_whole = |city| ids.name(city).parse::<u64>().is_ok();
    let first_fraction =
        || matches!(ids, Ids::Names(_)).then(|| (0..lines.len()).find(|&city| !is_whole(city)))?;
    if columns.id_is_doubtful
        && let Some(city) = first_fraction().or_else(|| ids.first_unfit())
    {
        return Err(format!(
            "line {}: the first of three columns of numbers holds no ids: add a header such as x,y,z or x,y,weight",
            lines[city]
        ));
    }
    let ids = if columns.id.is_some() {
        super::distinct(ids, &lines, &mut warnings)
    } else {
        Ids::rows(lines.len())
    };
    let geometry = match (columns.on_globe, columns.axes.len()) {
        (true, _) => Geometry::Globe(points),
        (false, 2) => Geometry::Plane(points),
        (false, _) => Geometry::Space(points),
    };
    Ok(Cities { ids, geometry, warnings })
}
