//! Reads a maze from a picture, and draws the quickest way from S to G.

use std::error::Error;

use maze_graph::{Cell, Direction, Maze};

/// `#` is rock, and a step into mud, `~`, takes five turns.
const PICTURE: [&str; 5] = [
    "S  ~~~~~~  #    ", //
    " # ###### ## ## ",
    " #   ~  #     #G",
    " ### ## # ### ##",
    "     #          ",
];

fn main() -> Result<(), Box<dyn Error>> {
    let width = PICTURE[0].len();
    // Cells are numbered row by row, like the letters of the picture.
    let mut letters: Vec<char> = PICTURE.concat().chars().collect();
    let letter = |cell: Cell| letters[cell.index()];

    let mut maze = Maze::new(width, PICTURE.len())?;
    let floor: Vec<Cell> = maze.cells().filter(|&cell| letter(cell) != '#').collect();
    for &cell in &floor {
        for direction in Direction::STRAIGHT {
            match maze.adjacent(cell, direction).map(letter) {
                None | Some('#') => {}
                Some('~') => maze.open_one_way(cell, direction, 5)?,
                Some(_) => maze.open_one_way(cell, direction, 1)?,
            }
        }
    }

    let start = floor.into_iter().find(|&cell| letter(cell) == 'S').ok_or("there is no S")?;
    let route = maze.nearest(start, |cell| letter(cell) == 'G').ok_or("no way leads to a G")?;
    let steps = route.cells().len() - 1;
    for cell in &route.cells()[1..steps] {
        letters[cell.index()] = '.';
    }
    for row in letters.chunks(width) {
        println!("{}", String::from_iter(row));
    }
    println!("{steps} steps in {} turns", route.length());
    Ok(())
}
