//! `arena path`: shortest paths on the grids of the Moving AI benchmarks.

mod map;
mod scenario;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use arena_cli::{Error, print, print_json, progress_bar, read_text, warn};
use serde_json::json;

use crate::{FILE_LIMIT_MB, in_file};
use map::{Map, Spot};

/// The options of `arena path`.
#[derive(clap::Args)]
#[command(after_help = "Example:
  arena path rooms.map --from 0,0 --to 6,0
  arena path rooms.map --scen rooms.map.scen")]
pub struct PathCommand {
    /// A Moving AI .map file
    map: PathBuf,
    /// The start's column and row, counted from 0 at the top left
    #[arg(long, value_name = "X,Y", requires = "to", required_unless_present = "scen")]
    from: Option<Spot>,
    /// The goal's column and row
    #[arg(long, value_name = "X,Y", requires = "from")]
    to: Option<Spot>,
    /// Answer each query of a .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    scen: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl PathCommand {
    /// Answers the queries and prints the lengths.
    ///
    /// # Errors
    /// If a file cannot be read, or a query lies outside the map.
    pub fn run(&self) -> Result<(), Error> {
        let text = read_text(&self.map, FILE_LIMIT_MB)?;
        let map = Map::read(&text).map_err(|cause| in_file(&self.map, cause))?;
        match (&self.scen, self.from.zip(self.to)) {
            (Some(file), _) => self.answer_scenario(&map, file),
            (None, Some((from, to))) => self.answer_one(&map, from, to),
            (None, None) => Err(Error::input("give --from and --to, or --scen")),
        }
    }

    fn answer_one(&self, map: &Map, from: Spot, to: Spot) -> Result<(), Error> {
        let [start, goal] = [from, to].map(|spot| map.cell(spot).map_err(Error::input));
        let (start, goal) = (start?, goal?);
        for (spot, _) in [(from, start), (to, goal)].iter().filter(|end| !map.is_open(end.1)) {
            warn(&format!("{spot} is blocked"));
        }
        let route = map.route(start, goal);
        let spots = route.as_ref().map(|route| route.cells().iter().map(|&cell| map.spot(cell)));
        let length = route.as_ref().map(|route| route.length());
        if self.json {
            let path = spots.map(|spots| spots.map(|spot| [spot.x, spot.y]).collect::<Vec<_>>());
            return print_json(&json!({ "lengths": [length], "path": path }));
        }
        let Some(spots) = spots else { return print(&format!("no path from {from} to {to}")) };
        let spots: Vec<String> = spots.map(|spot| spot.to_string()).collect();
        print(&format!("length  {}\npath    {}", shown(length), spots.join(" ")))
    }

    fn answer_scenario(&self, map: &Map, file: &Path) -> Result<(), Error> {
        let text = read_text(file, FILE_LIMIT_MB)?;
        let queries = scenario::read(&text, map).map_err(|cause| in_file(file, cause))?;
        if queries.is_empty() {
            return Err(in_file(file, "there is no query in it"));
        }
        let bar = progress_bar(queries.len() as u64, "queries");
        let routes = bar.wrap_iter(queries.iter()).map(|query| map.route(query.start, query.goal));
        let lengths: Vec<Option<f64>> = routes.map(|route| Some(route?.length())).collect();
        drop(bar);

        let answers = || queries.iter().zip(lengths.iter().copied());
        let matching = answers().filter(|(query, length)| query.agrees_with(*length)).count();
        if self.json {
            return print_json(&json!({ "lengths": lengths, "matching": matching }));
        }
        let mut text = format!("{:<12}{:<12}{:>12}\n", "from", "to", "length");
        for (query, length) in answers() {
            let [from, to] = [query.start, query.goal].map(|cell| map.spot(cell).to_string());
            text += &format!("{from:<12}{to:<12}{:>12}", shown(length));
            if !query.agrees_with(length) {
                text += &format!("  (the file says {})", query.length);
            }
            text.push('\n');
        }
        print(&format!("{text}{matching} of {} lengths match the file's", queries.len()))
    }
}

fn shown(length: Option<f64>) -> String {
    length.map_or("no path".to_owned(), |length| format!("{length:.5}"))
}
