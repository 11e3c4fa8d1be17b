//! The dungeon and its players, described for drawing.

use game_core::scene::{self, Actor, Counter, Item, Place, Scene, Shape, Stage};

use crate::{Board, Cell, Colour, Event, HEIGHT, PLAYERS, State, Tile, WIDTH, coordinates};

/// In the order of [`Colour::ALL`].
const SHADES: [scene::Colour; 5] = {
    use scene::Colour::{Blue, Green, Grey, Red, Yellow};
    [Yellow, Red, Blue, Green, Grey]
};

pub(crate) fn stage(board: &Board) -> Stage {
    let mut stage = Stage::new(WIDTH.into(), HEIGHT.into());
    let walls = board.tiles().filter(|&(_, tile)| tile == Tile::Wall);
    stage.solid = walls.map(|(cell, _)| place(cell)).collect();
    let hero = |&colour| Actor { seat: 0, shape: Shape::Hero, colour };
    stage.actors = SHADES[..PLAYERS].iter().map(hero).collect();
    let counter = |name: &str, colour| Counter { name: name.to_owned(), seat: 0, colour };
    stage.counters =
        vec![counter("points left", scene::Colour::Blue), counter("damage", scene::Colour::Red)];
    stage
}

pub(crate) fn scene(state: &State, before: &Scene) -> Scene {
    let position = state.position();
    let mut scene = Scene::default();
    scene.items = position.board.tiles().filter_map(item).collect();
    let spot = |player: Option<Cell>| player.map(|cell| place(cell).map(f32::from));
    scene.spots = position.players.map(spot).into();
    let left = crate::BASE_SCORE as u64;
    let left =
        if state.has_quit() { 0 } else { left.saturating_sub(state.turns() + state.damage()) };
    scene.scores = vec![left as f64, state.damage() as f64];
    scene.caption = news(state, before, &scene).join("; ");
    scene
}

fn item((cell, tile): (Cell, Tile)) -> Option<Item> {
    let (shape, colour) = match tile {
        Tile::Floor | Tile::Wall => return None,
        Tile::Spikes(colour) => (Shape::Spikes, colour),
        Tile::Monster(colour) => (Shape::Monster, colour),
        Tile::Trap(colour) => (Shape::Trap, colour),
        Tile::Exit(colour) => (Shape::Exit, colour),
    };
    Some(Item(place(cell), shape, SHADES[colour as usize]))
}

/// What happened between two scenes.
fn news(state: &State, before: &Scene, after: &Scene) -> Vec<String> {
    let mut news = Vec::new();
    for gone @ Item([x, y], shape, _) in &before.items {
        if *shape == Shape::Trap && !after.items.contains(gone) {
            news.push(format!("the trap at {x},{y} springs"));
        }
    }
    for event in state.view().events {
        let (what, [x, y]) = match *event {
            Event::NewGame => continue,
            Event::TrapAppeared(cell) => ("a new trap", place(cell)),
            Event::SpikesAppeared(cell) => ("new spikes", place(cell)),
        };
        news.push(format!("{what} at {x},{y}"));
    }
    let damage = state.damage() as f64 - before.scores.get(1).unwrap_or(&0.0);
    if damage > 0.0 {
        news.push(format!("{damage} damage"));
    }
    for ((was, is), colour) in before.spots.iter().zip(&after.spots).zip(Colour::ALL) {
        if was.is_some() && is.is_none() {
            news.push(format!("{} is out", colour.name()));
        }
    }
    if state.position().is_solved() {
        news.push("all four players have escaped".to_owned());
    } else if state.has_quit() {
        news.push("the bot gives up".to_owned());
    }
    news
}

fn place(cell: Cell) -> Place {
    let (column, row) = coordinates(cell);
    [column as u16, row as u16]
}
