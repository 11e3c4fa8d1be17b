//! Which columns of a table of points hold what.

use super::number::is_number;
use super::sheet::{Row, Sheet};

const X: &[&str] = &["x", "xcoord", "coordx", "xcoordinate", "xpos", "posx", "easting"];
const Y: &[&str] = &["y", "ycoord", "coordy", "ycoordinate", "ypos", "posy", "northing"];
const Z: &[&str] = &["z", "zcoord", "coordz", "zcoordinate", "zpos", "posz"];
const LATITUDE: &[&str] = &["latitude", "lat", "latitud", "latitudine", "breitengrad"];
const LONGITUDE: &[&str] =
    &["longitude", "lon", "lng", "long", "longitud", "longitudine", "längengrad"];
/// In order of preference.
const ID: &[&str] = &[
    "id", "name", "city", "label", "node", "stop", "place", "town", "location", "point", "nom",
    "ville", "no", "nr", "number", "index",
];

pub(super) struct Columns {
    /// x, y and perhaps z; or longitude and latitude.
    pub(super) axes: Vec<usize>,
    pub(super) on_globe: bool,
    pub(super) id: Option<usize>,
    /// Whether the ids are numbers with no heading, and so might be a coordinate after all.
    pub(super) id_is_doubtful: bool,
    /// The number of cells in the header that names the columns.
    pub(super) titles: Option<usize>,
}

impl Columns {
    /// The last row above the numbers that names two coordinates, and the columns that it names.
    pub(super) fn named<'a>(sheet: &'a Sheet) -> Result<Option<(&'a Row, Self)>, String> {
        let lead = sheet.head.iter().take_while(|row| row.numbers() < 2).count();
        for (at, header) in sheet.head[..lead].iter().enumerate().rev() {
            let titles: Vec<Vec<String>> = header.cells().map(words).collect();
            // A title that is just the name beats one that has it among its words.
            let choices = [(true, false), (true, true), (false, true), (false, false)];
            for (exactly, on_globe) in choices {
                let find = |names| matching(&titles, names, exactly);
                let (across, up) =
                    if on_globe { (find(LONGITUDE), find(LATITUDE)) } else { (find(X), find(Y)) };
                let mut axes = match (&across[..], &up[..]) {
                    ([], _) | (_, []) => continue,
                    _ if across == up => continue,
                    (&[across], &[up]) => vec![across, up],
                    _ => {
                        return Err(format!(
                            "line {}: several columns name the same coordinate: keep one pair",
                            header.line
                        ));
                    }
                };
                axes.extend(find(Z).first().filter(|_| !on_globe));
                let id = id_column(&titles, &axes, &sheet.head[at + 1..]);
                return Ok(Some((
                    header,
                    Self { axes, on_globe, id, id_is_doubtful: false, titles: Some(titles.len()) },
                )));
            }
        }
        Ok(None)
    }

    /// With no names to go by: x and y, perhaps after an id.
    pub(super) fn guessed(body: &[Row]) -> Result<Self, String> {
        let (axes, id, id_is_doubtful) = match numeric_columns(body)[..] {
            [x, y] => (vec![x, y], text_column(body, &[x, y]), false),
            [id, x, y] => (vec![x, y], Some(id), true),
            _ => {
                let line = body.first().map_or(1, |row| row.line);
                return Err(format!(
                    "line {line}: expected x,y or id,x,y; other columns need a header that names x and y, or latitude and longitude"
                ));
            }
        };
        Ok(Self { axes, on_globe: false, id, id_is_doubtful, titles: None })
    }
}

/// A title's words in lower case, without a unit in brackets.
fn words(title: &str) -> Vec<String> {
    let name = title.split(['(', '[']).next().unwrap_or(title);
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn matching(titles: &[Vec<String>], names: &[&str], exactly: bool) -> Vec<usize> {
    let fits = |words: &[String]| {
        (!exactly || words.len() == 1) && words.iter().any(|word| names.contains(&word.as_str()))
    };
    (0..titles.len()).filter(|&column| fits(&titles[column])).collect()
}

fn id_column(titles: &[Vec<String>], axes: &[usize], body: &[Row]) -> Option<usize> {
    let named = [true, false]
        .into_iter()
        .flat_map(|exactly| ID.iter().flat_map(move |&name| matching(titles, &[name], exactly)));
    // Data frames leave their index column unnamed.
    let is_index = titles[0].is_empty() && body.iter().all(|row| !row.cell(0).is_empty());
    named
        .chain(text_column(body, axes))
        .chain(is_index.then_some(0))
        .find(|column| !axes.contains(column))
}

/// The first column with a different name in every row.
fn text_column(body: &[Row], axes: &[usize]) -> Option<usize> {
    let first = body.first()?;
    (0..first.cells().count()).filter(|column| !axes.contains(column)).find(|&column| {
        let mut names: Vec<&str> = body.iter().map(|row| row.cell(column)).collect();
        names.sort_unstable();
        names.dedup();
        names.len() == body.len() && !names[0].is_empty() && !is_number(first.cell(column))
    })
}

/// The columns in which at least half of what is written is numbers.
pub(super) fn numeric_columns(body: &[Row]) -> Vec<usize> {
    let width = body.iter().map(|row| row.cells().count()).max().unwrap_or(0);
    let is_numeric = |&column: &usize| {
        let cells = || body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
        2 * cells().filter(|cell| is_number(cell)).count() >= cells().count().max(1)
    };
    (0..width).filter(is_numeric).collect()
}
