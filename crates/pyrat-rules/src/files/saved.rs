//! Games that PyRat itself saved. They are parsed, never executed, and checked by playing them.

use std::collections::VecDeque;
use std::str::FromStr;

use game_core::{Bot, BotRng, Contestant, Status};
use maze_graph::Cell;

use super::fixed::Corridor;
use super::literal::Literal;
use super::{FileError, fixed, quoted, saved_legacy};
use crate::{BoardError, Mazes, Move, PyRat, Seat, Setup, Start, State, View};

/// A game from the legacy `--save` or the current `save_game=True`, which obeys the rules.
#[derive(Clone, Debug)]
pub struct SavedGame {
    pub(super) game: PyRat,
    pub(super) seed: Option<u64>,
    pub(super) names: Vec<String>,
    /// Each seat's answers, on the turns when it is asked.
    pub(super) moves: Vec<VecDeque<Move>>,
}

/// Why a text is not a saved game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SavedGameError {
    /// It has the form of neither generation's files.
    #[error("it is not a saved game of PyRat")]
    Unknown,
    /// A line cannot be read.
    #[error(transparent)]
    Line(#[from] FileError),
    /// Its board is impossible.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A turn cannot be read, or is not what the rules give.
    #[error("the saved game is damaged at turn {turn}: {problem}")]
    Turn {
        /// The turn, counted from 1.
        turn: u32,
        /// The cause, in words.
        problem: String,
    },
}

impl SavedGame {
    /// The game, whose board is the same for every seed.
    pub fn game(&self) -> &PyRat {
        &self.game
    }

    /// The seed, if the file has one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The players' names, by seat.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Players that make the saved moves again.
    pub fn contestants(&self) -> Vec<Box<dyn Contestant<PyRat>>> {
        let bot = |moves: &VecDeque<Move>| Box::new(Script(moves.clone())) as Box<dyn Bot<PyRat>>;
        self.moves.iter().map(|moves| Box::new(bot(moves)) as _).collect()
    }
}

struct Script(VecDeque<Move>);

impl Bot<PyRat> for Script {
    fn choose(&mut self, _view: &View, _rng: &mut BotRng) -> Move {
        self.0.pop_front().unwrap_or_default()
    }
}

impl FromStr for SavedGame {
    type Err = SavedGameError;

    fn from_str(text: &str) -> Result<Self, SavedGameError> {
        let text = text.trim_start_matches('\u{feff}');
        if saved_legacy::is_label(text.trim_start(), &["random", "seed"]) {
            return saved_legacy::parse(text);
        }
        let config = Literal::assigned(text, "game_config").ok_or(SavedGameError::Unknown)??;
        let players = Literal::assigned(text, "player_descriptions").unwrap_or_else(|| {
            Err(FileError::new(text.lines().count(), "the file ends before player_descriptions"))
        })?;
        // The file does not give the maze's width, so only the moves tell a row from a column.
        first_sound([Corridor::Column, Corridor::Row].into_iter().map(|corridor| {
            let saved = read_current(&config, &players, corridor)?;
            check_current(&saved).map(|()| saved)
        }))
    }
}

/// The first reading of a file that obeys the rules, or else the fault of the one that got furthest.
pub(super) fn first_sound(
    readings: impl Iterator<Item = Result<SavedGame, SavedGameError>>,
) -> Result<SavedGame, SavedGameError> {
    let progress = |error: &SavedGameError| match error {
        SavedGameError::Unknown => 0,
        SavedGameError::Turn { turn, .. } => turn + 2,
        _ => 1,
    };
    let mut furthest = SavedGameError::Unknown;
    for reading in readings {
        match reading {
            Ok(saved) => return Ok(saved),
            Err(error) if progress(&error) > progress(&furthest) => furthest = error,
            Err(_) => {}
        }
    }
    Err(furthest)
}

fn read_current(
    config: &Literal,
    players: &Literal,
    corridor: Corridor,
) -> Result<SavedGame, SavedGameError> {
    config.field("fixed_cheese")?;
    let mut setup = Setup::current().players(0);
    setup.mazes = Mazes::Fixed(Box::new(fixed::read(config, corridor)?));
    let (mut names, mut moves, mut teams) = (Vec::new(), Vec::new(), Vec::new());
    let players = players.list("the players")?;
    for player in players.iter().take(crate::MAX_PLAYERS + 1) {
        let team = player.field("team")?.word();
        teams.push(team);
        let team = teams.iter().take_while(|&&other| other != team).count();
        let cell = Cell::new(player.field("location")?.number("a cell")? as usize);
        setup.seats.push(Seat { team, start: Start::Cell(cell) });
        let name = player.field("name")?.word().unwrap_or_default();
        names.push(name.replace(r"\'", "'").replace(r"\\", "\\"));
        moves.push(read_actions(player.field("actions")?)?);
    }
    Ok(SavedGame { game: PyRat::new(setup)?, seed: None, names, moves })
}

fn read_actions(actions: &Literal) -> Result<VecDeque<Move>, FileError> {
    if actions.word().is_some_and(|word| word.starts_with("{ACTIONS_")) {
        return Err(actions.error(
            "PyRat saved no actions for this player, as happens when a name holds an apostrophe \
             or a backslash: rename the player, and save a game again",
        ));
    }
    actions.list("the player's actions")?.iter().map(read_action).collect()
}

fn read_action(action: &Literal) -> Result<Move, FileError> {
    let word = action.word().unwrap_or_default();
    match word.trim_start_matches("Action.").to_ascii_lowercase().as_str() {
        "north" => Ok(Move::North),
        "east" => Ok(Move::East),
        "south" => Ok(Move::South),
        "west" => Ok(Move::West),
        "nothing" => Ok(Move::Stay),
        _ => Err(action.error(format!("{} is not an action", quoted(word)))),
    }
}

/// The file holds moves alone, so all that can disagree is when they run out.
fn check_current(saved: &SavedGame) -> Result<(), SavedGameError> {
    let mut state = State::new(saved.game.board(0)?);
    let mut scripts = saved.moves.clone();
    let damaged = |state: &State, seat: usize, problem: &str| SavedGameError::Turn {
        turn: state.turn() + 1,
        problem: format!("{} {problem}", quoted(&saved.names[seat])),
    };
    while state.status() == Status::Playing {
        let answer = |(seat, script): (usize, &mut VecDeque<Move>)| match state.players()[seat] {
            player if player.in_mud() => Ok(Move::Stay),
            _ => script.pop_front().ok_or_else(|| damaged(&state, seat, "has no action left")),
        };
        let moves: Vec<Move> =
            scripts.iter_mut().enumerate().map(answer).collect::<Result<_, _>>()?;
        state.step(&moves);
    }
    let problem = match state.status() {
        Status::Cut => "plays on past the limit on turns",
        _ => "plays on, but by the rules the game is over",
    };
    // A player whose preprocessing outlasts the game is saved with a miss for turn 0 too.
    let spare = |seat: usize| saved.moves[seat].iter().all(|&chosen| chosen == Move::Stay).into();
    let late = (0..scripts.len()).find(|&seat| scripts[seat].len() > spare(seat));
    late.map_or(Ok(()), |seat| Err(damaged(&state, seat, problem)))
}
