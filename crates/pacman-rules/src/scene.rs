//! The board and its pieces, described for drawing.

use game_core::scene::{
    Actor, Barrier, Border, Colour, Counter, Item, Place, Scene, Shape, Side, Stage,
};

use crate::state::{GHOSTS_SEAT, PACMAN_SEAT};
use crate::{Action, Board, Cell, Direction, Ending, MAX_GHOSTS, State};

/// In the order of [`Direction::ALL`].
const SIDES: [Side; 4] = [Side::West, Side::South, Side::East, Side::North];
const GHOST_COLOURS: [Colour; MAX_GHOSTS] =
    [Colour::Red, Colour::Pink, Colour::Cyan, Colour::Orange];

pub(crate) fn stage(board: &Board, opening: &State) -> Stage {
    let mut stage = Stage::new(board.width(), board.height());
    let solid = solid_cells(board);
    for cell in board.cells() {
        if solid[cell.index()] {
            stage.solid.push(place(board, cell));
            continue;
        }
        for (way, side) in Direction::ALL.into_iter().zip(SIDES) {
            // A tunnel is a gap in the rim's wall.
            let is_drawn = match board.maze().adjacent(cell.into(), way.into()) {
                Some(other) => solid[other.index()] || other.index() < cell.index(),
                None => false,
            };
            if !is_drawn && !board.exits(cell).contains(way) {
                stage.borders.push(Border(place(board, cell), side, Barrier::Wall));
            }
        }
    }
    let seat = PACMAN_SEAT;
    let colour = Colour::Yellow;
    stage.actors.push(Actor { seat, shape: Shape::Pacman, colour });
    let ghosts = GHOST_COLOURS.into_iter().take(opening.position().ghosts().len());
    let ghost = |colour| Actor { seat: GHOSTS_SEAT, shape: Shape::Ghost, colour };
    stage.actors.extend(ghosts.map(ghost));
    stage.counters.push(Counter { name: "flags".to_owned(), seat, colour: Colour::Green });
    stage
}

/// The walls, and the blocks: areas with a way out that is no way in.
fn solid_cells(board: &Board) -> Vec<bool> {
    let mut solid: Vec<bool> = board.cells().map(|cell| board.is_solid(cell)).collect();
    let is_two_way =
        |cell, way: Direction| board.exits(board.aim(cell, way)).contains(way.opposite());
    let has_one_way_exit = |&cell: &Cell| board.exits(cell).any(|way| !is_two_way(cell, way));
    let mut pending: Vec<Cell> = board.cells().filter(has_one_way_exit).collect();
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut solid[cell.index()], true) {
            let inside = board.exits(cell).filter(|&way| is_two_way(cell, way));
            pending.extend(inside.map(|way| board.aim(cell, way)));
        }
    }
    solid
}

pub(crate) fn scene(board: &Board, state: &State) -> Scene {
    let position = state.position();
    let mut scene = Scene::default();
    for &flag in board.flags() {
        scene.items.push(match position.taken & board.flag_bit(flag) {
            0 => Item(place(board, flag), Shape::Flag, Colour::Green),
            _ => Item(place(board, flag), Shape::Flagpole, Colour::Grey),
        });
    }
    let pieces = [&position.pacman].into_iter().chain(position.ghosts());
    scene.spots = pieces.map(|&cell| Some(place(board, cell).map(f32::from))).collect();
    scene.scores = vec![position.taken.count_ones().into()];
    scene.caption = String::from(match state.ending() {
        None => "",
        Some(Ending::AllFlags) => "Pacman wins with every flag",
        Some(Ending::CaughtSameCell) => "Pacman is caught by a ghost on its cell",
        Some(Ending::CaughtSwap) => "Pacman is caught running into a ghost",
        Some(Ending::Survived) => "Pacman wins by surviving",
    });
    scene
}

pub(crate) fn describe(action: &Action) -> String {
    match action {
        Action::Pacman(way) => way.name().to_owned(),
        Action::Ghosts(moves) => {
            let movers = moves.iter().rposition(Option::is_some).map_or(1, |last| last + 1);
            let name = |way: &Option<Direction>| way.map_or("stay", Direction::name);
            moves[..movers].iter().map(name).collect::<Vec<_>>().join(" ")
        }
        Action::PlatformTeam(_) => "the platform's draw".to_owned(),
    }
}

fn place(board: &Board, cell: Cell) -> Place {
    let (row, column) = board.row_column(cell);
    [column as u16, row as u16]
}
