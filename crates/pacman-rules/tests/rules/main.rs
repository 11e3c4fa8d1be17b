//! The rules, through the public API.

mod boards;
mod game;
mod layouts;
mod teams;
mod turns;

use game_core::BotRng;
use pacman_rules::{Board, Cell, Position};
use rand::RngExt;

type Place = (usize, usize);

fn cell(board: &Board, (row, column): Place) -> Cell {
    board.cell(row, column).unwrap()
}

fn position(board: &Board, pacman: Place, ghosts: &[Place]) -> Position {
    let ghosts: Vec<Cell> = ghosts.iter().map(|&place| cell(board, place)).collect();
    Position::new(cell(board, pacman), &ghosts)
}

fn places(board: &Board, cells: &[Cell]) -> Vec<Place> {
    cells.iter().map(|&cell| board.row_column(cell)).collect()
}

/// Pacman and up to four ghosts in a small patch, which may wrap round the rim.
fn crowd(board: &Board, rng: &mut BotRng) -> Position {
    let (height, width) = (board.height(), board.width());
    let (top, left) = (rng.random_range(0..height), rng.random_range(0..width));
    let count = rng.random_range(0..=4);
    let mut place =
        || ((top + rng.random_range(0..3)) % height, (left + rng.random_range(0..3)) % width);
    let ghosts: Vec<Place> = (0..count).map(|_| place()).collect();
    position(board, place(), &ghosts)
}
