//! Maze files, whole and damaged.

use pyrat_rules::{FixedMaze, Mazes, Move, PyRat, Setup, State};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const LEGACY: &str = "2\n2\n1 0 0 3\n1 0 3 0\n0 1 0 1\n0 1 1 0\n0\n3\n1 2\nAny remark\n";
const DICT: &str = "{'fixed_maze': {0: {1: 3}, 1: {0: 3, 2: 1}, 2: {1: 1}}, 'fixed_cheese': [2]}";
const MATRIX: &str = r#"{"fixed_maze": [[0, 3, 0], [3, 0, 1], [0, 1, 0]], "fixed_cheese": [2]}"#;

fn read(text: &str) -> String {
    format!("{:?}", text.parse::<FixedMaze>().unwrap())
}

#[test]
fn a_matrix_is_the_same_maze_as_a_dict() {
    assert_eq!(read(MATRIX), read(DICT));
}

#[test]
fn a_legacy_file_without_starts_means_opposite_corners() {
    assert_eq!(read(&LEGACY.replace("\n0\n3\n", "\n")), read(LEGACY));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, message) in [
        (String::new(), "line 1: the file holds no maze"),
        (LEGACY.replace("1 0 3 0", "1 0 x 0"), "line 4: 'x' is not a whole number"),
        (LEGACY.replace("1 0 3 0", "1 0 3 1"), "line 4: cell 1 opens right, out of the maze"),
        (LEGACY.replace("\n1 2\n", "\n1 4\n"), "line 9: cell 4 is outside the maze"),
        (LEGACY.replace("\n1 2\n", "\n1 1\n"), "line 9: cell 1 holds two pieces"),
        ("4000000000\n4000000000\n".to_owned(), "line 2: the width"),
    ] {
        let error = text.parse::<FixedMaze>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!("[".repeat(100_000).parse::<FixedMaze>().is_err());
}

#[test]
fn a_damaged_file_is_refused_or_playable() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut played, mut refused) = (0, 0);
    for text in [LEGACY, DICT, MATRIX].repeat(2000) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            let patch: &[&str] = &["", "0", "1", "7", "-", "4294967295", " ", "\n", ",", "{", "]"];
            bytes.splice(at..at + rng.random_range(0..2), patch.choose(&mut rng).unwrap().bytes());
        }
        let board = String::from_utf8(bytes).unwrap().parse().ok().and_then(|fixed| {
            let mut setup = Setup::legacy();
            setup.mazes = Mazes::Fixed(Box::new(fixed));
            PyRat::new(setup).ok()?.board(0).ok()
        });
        let Some(mut state) = board.map(State::new) else {
            refused += 1;
            continue;
        };
        Move::DIRECTIONS.into_iter().for_each(|direction| state.step(&[direction]));
        played += 1;
    }
    assert!(played > 100 && refused > 100, "{played} played, {refused} refused");
}
