//! A `.map` file as a maze.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use maze_graph::{Cell, Direction, MAX_CELLS, Maze, MazeError, Route};

use crate::quoted;

/// A column and a row, counted from 0 at the top left.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) x: usize,
    pub(super) y: usize,
}

impl FromStr for Spot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let spot = text
            .split_once(',')
            .and_then(|(x, y)| Some(Self { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? }));
        spot.ok_or("expected a column and a row from 0, such as 3,12")
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

/// A path stays on land, or stays on water.
#[derive(Clone, Copy, PartialEq)]
enum Terrain {
    Land,
    Water,
    Blocked,
}

pub(super) struct Map(Maze<f64>);

impl Map {
    pub(super) fn read(text: &str) -> Result<Self, String> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
        let (width, height, mut last_line) = read_header(&mut lines)?;
        if !(1..=MAX_CELLS).contains(&width.saturating_mul(height)) {
            return Err(format!("a map has 1 to {MAX_CELLS} cells, not {width} by {height}"));
        }
        let mut terrain = Vec::new();
        let mut rows = 0;
        for (number, line) in lines {
            for symbol in line.chars() {
                terrain.push(match symbol.to_ascii_uppercase() {
                    '.' | 'G' | 'S' => Terrain::Land,
                    'W' => Terrain::Water,
                    '@' | 'O' | 'T' => Terrain::Blocked,
                    _ => return Err(format!("line {number}: '{symbol}' is none of . G S W @ O T")),
                });
            }
            if line.len() != width {
                return Err(format!(
                    "line {number}: the width is {width}, but this row has {} cells",
                    line.len()
                ));
            }
            (rows, last_line) = (rows + 1, number);
        }
        if rows != height {
            return Err(format!(
                "line {last_line}: the height is {height}, but there are {rows} rows"
            ));
        }
        connect(width, height, &terrain).map(Self).map_err(|error| error.to_string())
    }

    pub(super) fn size(&self) -> (usize, usize) {
        (self.0.width(), self.0.height())
    }

    pub(super) fn cell(&self, spot: Spot) -> Result<Cell, String> {
        let (width, height) = self.size();
        let outside =
            || format!("{spot} is outside the map, which ends at {},{}", width - 1, height - 1);
        self.0.cell(spot.y, spot.x).ok_or_else(outside)
    }

    pub(super) fn spot(&self, cell: Cell) -> Spot {
        let (y, x) = self.0.row_column(cell);
        Spot { x, y }
    }

    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.0.contains(cell)
    }

    pub(super) fn route(&self, start: Cell, goal: Cell) -> Option<Route<Cell, f64>> {
        self.0.a_star(start, goal, |cell| self.0.octile_distance(cell, goal))
    }
}

/// The width, the height, and the number of the line that says `map`.
fn read_header<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<(usize, usize, usize), String> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let size = |word: &str| {
            word.parse().map_err(|_| format!("line {number}: {} is not a size", quoted(word)))
        };
        match (&line.to_lowercase().split_whitespace().collect::<Vec<_>>()[..], width.zip(height)) {
            (["type", "octile"], _) => {}
            (["width", word], _) => width = Some(size(word)?),
            (["height", word], _) => height = Some(size(word)?),
            (["map"], Some((width, height))) => return Ok((width, height, number)),
            _ => {
                return Err(format!(
                    "line {number}: expected 'type octile', 'height H', 'width W' and then 'map', not {}",
                    quoted(line)
                ));
            }
        }
    }
    Err("the file ends before the line 'map'".to_owned())
}

fn connect(width: usize, height: usize, terrain: &[Terrain]) -> Result<Maze<f64>, MazeError> {
    use Direction::{East, South, SouthEast, SouthWest, West};

    let mut maze = Maze::walled(width, height)?;
    for (index, &here) in terrain.iter().enumerate() {
        let cell = Cell::new(index);
        if here == Terrain::Blocked {
            maze.make_hole(cell);
            continue;
        }
        let alike =
            |way| maze.adjacent(cell, way).is_some_and(|next| terrain[next.index()] == here);
        // A diagonal step needs both cells beside it, so that it clips no corner.
        let steps = [
            (East, 1.0, alike(East)),
            (South, 1.0, alike(South)),
            (SouthEast, SQRT_2, [South, East, SouthEast].into_iter().all(alike)),
            (SouthWest, SQRT_2, [South, West, SouthWest].into_iter().all(alike)),
        ];
        for (direction, length, _) in steps.into_iter().filter(|&(.., allowed)| allowed) {
            maze.open(cell, direction, length)?;
        }
    }
    Ok(maze)
}
