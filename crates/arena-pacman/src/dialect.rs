//! Pacman in the protocol for outside bots. A cell is `[row, column]`.

use bot_host::{Clocks, Dialect, JavaAdapter, Late, PythonModules};
use pacman_rules::{
    Action, Board, Cell, Direction, Directions, MAX_GHOSTS, Pacman, View, free_directions,
};
use serde_json::{Value, json};

const ADAPTER: (&str, &str) = ("arena_adapter.py", include_str!("../python/arena_adapter.py"));

const JAVA_SOURCES: &[&str] = &[
    include_str!("../java/arena/Build.java"),
    include_str!("../java/arena/GhostMoves.java"),
    include_str!("../java/arena/Json.java"),
    include_str!("../java/arena/Maze.java"),
    include_str!("../java/arena/PlayerLoader.java"),
    include_str!("../java/arena/Server.java"),
    include_str!("../java/gr/auth/ee/dsproject/pacman/AbstractCreature.java"),
    include_str!("../java/gr/auth/ee/dsproject/pacman/PacmanUtilities.java"),
    include_str!("../java/gr/auth/ee/dsproject/pacman/Room.java"),
];

/// Each side is told other things, and answers in its own way.
#[derive(Clone, Copy)]
pub(crate) enum PacmanDialect {
    Pacman,
    Ghosts,
}

impl Dialect<Pacman> for PacmanDialect {
    fn board(&self, &View { board, .. }: &View) -> Value {
        let exits = |cell| -> Value {
            let exits =
                if board.is_solid(cell) { Directions::default() } else { board.exits(cell) };
            exits.map(|way| (way.name(), place(board, board.aim(cell, way)))).collect()
        };
        let cells: Vec<Cell> = board.cells().collect();
        let mut json = json!({
            "side": match self { Self::Pacman => "pacman", Self::Ghosts => "ghosts" },
            "width": board.width(),
            "height": board.height(),
            "flags": places(board, board.flags().iter().copied()),
        });
        let rows = cells.chunks(board.width());
        json["exits"] = rows.map(|row| row.iter().copied().map(exits).collect::<Value>()).collect();
        json
    }

    fn view(&self, &View { board, position, .. }: &View) -> Value {
        let names = |ways: Directions| ways.map(Direction::name).collect::<Value>();
        let ghosts = position.ghosts().iter().copied();
        let moves = match self {
            Self::Pacman => names(board.exits(position.pacman)),
            Self::Ghosts => ghosts.clone().map(|cell| names(board.ghost_exits(cell))).collect(),
        };
        json!({
            "turn": position.turn,
            "pacman": place(board, position.pacman),
            "ghosts": places(board, ghosts),
            "flags": places(board, position.flags_left(board)),
            "moves": moves,
        })
    }

    fn action(&self, view: &View, answer: &Value) -> Result<Action, String> {
        match self {
            Self::Pacman => match direction(answer)? {
                way if view.board.exits(view.position.pacman).contains(way) => {
                    Ok(Action::Pacman(way))
                }
                _ => Err("there is a wall that way".to_owned()),
            },
            Self::Ghosts => ghost_moves(view, answer),
        }
    }

    /// A turn has the tournament's three seconds.
    fn clocks(&self) -> Clocks {
        Clocks::from_millis(10_000, 3000, Late::Dropped)
    }

    /// The adapter learns its side before the game, to refuse a file that lacks that function.
    fn python(&self) -> Option<PythonModules> {
        Some(match self {
            Self::Pacman => &[ADAPTER, ("arena_side.py", "SIDE = 'pacman'")],
            Self::Ghosts => &[ADAPTER, ("arena_side.py", "SIDE = 'ghosts'")],
        })
    }

    fn java(&self) -> Option<JavaAdapter> {
        Some(JavaAdapter {
            sources: JAVA_SOURCES,
            main: match self {
                Self::Pacman => &["arena.Server", "pacman"],
                Self::Ghosts => &["arena.Server", "ghosts"],
            },
            package: "gr.auth.ee.dsproject.pacman",
            interface: "AbstractCreature",
        })
    }
}

fn place(board: &Board, cell: Cell) -> Value {
    json!(board.row_column(cell))
}

fn places(board: &Board, cells: impl Iterator<Item = Cell>) -> Value {
    cells.map(|cell| place(board, cell)).collect()
}

fn direction(answer: &Value) -> Result<Direction, &'static str> {
    let found =
        Direction::ALL.into_iter().find(|&way| *answer == way.name() || *answer == way as u8);
    found
        .ok_or("a direction is \"west\", \"south\", \"east\" or \"north\", or 0 to 3 in that order")
}

fn ghost_moves(View { board, position, .. }: &View, answer: &Value) -> Result<Action, String> {
    let count = position.ghosts().len();
    let answers = answer.as_array().filter(|answers| answers.len() == count);
    let answers = answers.ok_or_else(|| format!("expected a list of {count} directions"))?;
    let mut moves = [None; MAX_GHOSTS];
    for (ghost, answer) in answers.iter().enumerate() {
        if !answer.is_null() {
            moves[ghost] = Some(direction(answer)?);
        } else if let Some(way) = free_directions(board, position, &moves[..ghost]).next() {
            return Err(format!("ghost {ghost} may not stay, since it can go {way}"));
        }
    }
    Ok(Action::Ghosts(moves))
}

#[cfg(test)]
mod tests {
    use game_core::Game;

    use super::*;

    #[test]
    fn a_mangled_answer_is_refused_or_legal() {
        let game = Pacman::new(Board::from_layout("Po.G\n.%%%\n1%2%").unwrap());
        let state = game.start(0).unwrap();
        for (seat, dialect, answers) in [
            (Pacman::PACMAN, PacmanDialect::Pacman, [r#""east""#, "1"]),
            (Pacman::GHOSTS, PacmanDialect::Ghosts, [r#"["north", "west", null]"#, "[3, 0, 2]"]),
        ] {
            mangle::fuzz(&answers, 3000, |bytes| {
                let Ok(answer) = serde_json::from_slice(bytes) else { return false };
                let Ok(action) = dialect.action(&game.view(&state, seat), &answer) else {
                    return false;
                };
                assert!(game.allows(&state, seat, &action));
                true
            });
        }
    }
}
