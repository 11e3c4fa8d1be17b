//! A `.scen` file: queries with known answers.

use maze_graph::Cell;

use super::map::{Map, Spot};
use crate::quoted;

pub(super) struct Query {
    pub(super) start: Cell,
    pub(super) goal: Cell,
    /// The shortest length, according to the file.
    pub(super) length: f64,
    /// How far the file's rounding may have moved it.
    margin: f64,
}

impl Query {
    /// Files mark a query that has no path with a length of 0 or less.
    pub(super) fn agrees_with(&self, length: Option<f64>) -> bool {
        length.map_or(self.length <= 0.0, |length| (length - self.length).abs() <= self.margin)
    }
}

pub(super) fn read(text: &str, map: &Map) -> Result<Vec<Query>, String> {
    let lines = (1..).zip(text.lines().map(str::trim));
    lines
        .filter(|(_, line)| !line.is_empty() && !line.to_lowercase().starts_with("version"))
        .map(|(number, line)| query(line, map).map_err(|cause| format!("line {number}: {cause}")))
        .collect()
}

fn query(line: &str, map: &Map) -> Result<Query, String> {
    // The map's name may hold spaces, so the fields are counted from the end.
    let fields: Vec<&str> = line.split([' ', '\t', ';']).filter(|it| !it.is_empty()).collect();
    let [_, _, .., width, height, start_x, start_y, goal_x, goal_y, written] = fields[..] else {
        return Err(
            "expected bucket, map, width, height, start x and y, goal x and y, length".into()
        );
    };
    let whole = |word: &str| {
        word.parse::<usize>().map_err(|_| format!("{} is not a whole number from 0", quoted(word)))
    };
    let cell = |x, y| map.cell(Spot { x: whole(x)?, y: whole(y)? });
    let size = map.size();
    if (whole(width)?, whole(height)?) != size {
        return Err(format!(
            "the query is for a map of {width} by {height}, not {} by {}",
            size.0, size.1
        ));
    }
    let length = written.replace(',', ".").parse().ok().filter(|length: &f64| length.is_finite());
    let length = length.ok_or_else(|| format!("{} is not a length", quoted(written)))?;
    // The benchmarks give six significant digits, and their older sets two decimals.
    let two_decimals =
        written.split_once(['.', ',']).is_some_and(|(_, decimals)| decimals.len() == 2);
    let margin = (1e-5 * length).max(if two_decimals { 0.005 } else { 0.0 });
    Ok(Query { start: cell(start_x, start_y)?, goal: cell(goal_x, goal_y)?, length, margin })
}
