//! The game described for drawing. Replays, the terminal viewer and the pages all come from this.

use game_core::scene::{Actor, Barrier, Border, Colour, Counter, Item, Scene, Shape, Side, Stage};

use crate::rules::State;

/// What never changes: the walled board, and who is on it.
pub fn stage(opening: &State) -> Stage {
    let mut stage = Stage::new(opening.size.into(), opening.size.into());
    let last = opening.size - 1;
    for along in 0..=last {
        stage.borders.extend([
            Border([along, 0], Side::North, Barrier::Wall),
            Border([last, along], Side::East, Barrier::Wall),
            Border([along, last], Side::South, Barrier::Wall),
            Border([0, along], Side::West, Barrier::Wall),
        ]);
    }
    for seat in 0..opening.riders.len() {
        let colour = Colour::nth(seat);
        stage.actors.push(Actor { seat, shape: Shape::Snake, colour });
        stage.counters.push(Counter { name: "trail".to_owned(), seat, colour });
    }
    stage
}

/// One moment: the trails, the riders and their scores.
pub fn scene(state: &State) -> Scene {
    let mut scene = Scene::default();
    for (seat, rider) in state.riders.iter().enumerate() {
        let block = |&cell| Item(cell, Shape::Block, Colour::nth(seat));
        scene.items.extend(rider.trail.iter().map(block));
        scene.spots.push(Some(rider.head.map(f32::from)));
        scene.scores.push(rider.trail.len() as f64);
    }
    scene
}
