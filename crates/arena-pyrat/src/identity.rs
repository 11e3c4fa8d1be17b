//! A game's options in effect, for its journal.

use std::fmt::Debug;

use arena_cli::Identity;
use pyrat_rules::{CurrentMaze, LegacyMaze, Mazes, Setup, Start};

pub(crate) fn describe(setup: &Setup, identity: &mut Identity) {
    identity.set("--rules", word(setup.rules));
    identity.set("--cheese", setup.cheese);
    identity.set("--max-turns", setup.max_turns);
    identity.set("--start", starts(setup).join(","));
    match &setup.mazes {
        Mazes::Current(maze) => current(maze, identity),
        Mazes::Legacy(maze) => legacy(maze, identity),
        Mazes::Fixed(_) => {}
    }
}

fn starts(setup: &Setup) -> Vec<String> {
    let has_own_starts = match &setup.mazes {
        Mazes::Current(_) => false,
        Mazes::Legacy(_) => true,
        Mazes::Fixed(maze) => maze.starts().is_some(),
    };
    let has_rivals = setup.seats.iter().any(|seat| seat.team != setup.seats[0].team);
    let meaning = |start| match start {
        Start::Usual if has_own_starts => Start::Usual,
        Start::Usual if has_rivals => Start::Random,
        Start::Usual => Start::Center,
        other => other,
    };
    setup.seats.iter().map(|seat| word(meaning(seat.start))).collect()
}

fn current(maze: &CurrentMaze, identity: &mut Identity) {
    identity.set("--width", maze.width);
    identity.set("--height", maze.height);
    identity.set("--cell-percentage", maze.cell_percentage);
    identity.set("--wall-percentage", maze.wall_percentage);
    identity.set("--mud-percentage", maze.mud_percentage);
    identity.set("--mud-range", format!("{}-{}", maze.mud_range.start(), maze.mud_range.end()));
    identity.set("--holes", word(maze.holes));
}

fn legacy(maze: &LegacyMaze, identity: &mut Identity) {
    identity.set("--width", maze.width);
    identity.set("--height", maze.height);
    identity.set("--density", maze.density);
    identity.set("--mud-density", maze.mud_density);
    identity.set("--mud-range", format!("2-{}", maze.mud_range));
    identity.set("--nonsymmetric", !maze.symmetric);
    identity.set("--nonconnected", !maze.connected);
}

fn word(value: impl Debug) -> String {
    format!("{value:?}").to_lowercase()
}
