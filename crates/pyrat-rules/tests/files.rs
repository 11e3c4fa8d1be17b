//! Maze files, whole and damaged.

use pyrat_rules::{FixedMaze, Mazes, Move, PyRat, Setup, State};

const LEGACY: &str = "2\n2\n1 0 0 3\n1 0 3 0\n0 1 0 1\n0 1 1 0\n0\n3\n1 2\nAny remark\n";
const DICT: &str = "{'fixed_maze': {0: {1: 3}, 1: {0: 3, 2: 1}, 2: {1: 1}}, 'fixed_cheese': [2]}";
const MATRIX: &str = r#"{"fixed_maze": [[0, 3, 0], [3, 0, 1], [0, 1, 0]], "fixed_cheese": [2]}"#;
const ASSIGNED: &str = "fixed_maze = {0: {1: 3}, 1: {0: 3, 2: 1}, 2: {1: 1}}\nfixed_cheese = [2]\n";

fn read(text: &str) -> String {
    format!("{:?}", text.parse::<FixedMaze>().unwrap())
}

#[test]
fn a_matrix_or_two_assignments_are_the_same_maze_as_a_dict() {
    assert_eq!(read(MATRIX), read(DICT));
    assert_eq!(read(&MATRIX.replace('3', "3.0")), read(DICT));
    assert_eq!(read(ASSIGNED), read(DICT));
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
        (DICT.replace("fixed_cheese", "cheese"), "line 1: 'cheese' is not read"),
        (format!("My maze\n{LEGACY}"), "line 1: 'My' is not a whole number"),
        ("4000000000\n4000000000\n".to_owned(), "line 2: the width"),
    ] {
        let error = text.parse::<FixedMaze>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    assert!("[".repeat(100_000).parse::<FixedMaze>().is_err());
}

#[test]
fn a_damaged_file_is_refused_or_playable() {
    mangle::fuzz(&[LEGACY, DICT, MATRIX, ASSIGNED], 8000, |bytes| {
        let Ok(fixed) = String::from_utf8_lossy(bytes).parse::<FixedMaze>() else { return false };
        for mut setup in [Setup::legacy().players(2), Setup::current()] {
            setup.mazes = Mazes::Fixed(Box::new(fixed.clone()));
            let Ok(board) = PyRat::new(setup).and_then(|game| game.board(0)) else { continue };
            let mut state = State::new(board);
            for other in Move::DIRECTIONS {
                let view = state.view(0);
                let route = view.route_to_nearest_cheese();
                state.step(&[route.map_or(other, |route| view.first_move(&route)), other]);
            }
        }
        true
    });
}
