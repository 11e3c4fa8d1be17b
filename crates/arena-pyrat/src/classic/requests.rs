//! What our Python package asks of the engine, and what that means in the rules' own types.

use arena_cli::Error;
use game_core::{Answer, Fault};
use pyrat_rules::{
    Board, Cell, CurrentMaze, Holes, Mazes, Move, PyRat, Seat, Seeds, Setup, Start, State,
};
use serde::Deserialize;

use crate::listing::Listing;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "snake_case")]
pub(super) enum Request {
    Maze(RandomMaze),
    Start(Opening),
    Step { game: u64, answers: Vec<Word> },
    Replay { game: u64, names: Vec<String> },
    Forget { game: u64 },
}

#[derive(Deserialize)]
pub(super) struct RandomMaze {
    #[serde(with = "HoleWord")]
    holes: Holes,
    width: usize,
    height: usize,
    cell_percentage: f64,
    wall_percentage: f64,
    mud_percentage: f64,
    mud_range: [u32; 2],
    seed: u64,
}

#[derive(Deserialize)]
#[serde(remote = "Holes")]
enum HoleWord {
    #[serde(rename = "big_holes")]
    Big,
    #[serde(rename = "uniform_holes")]
    Uniform,
    #[serde(rename = "holes_on_side")]
    OnSide,
}

#[derive(Deserialize)]
pub(super) struct Opening {
    maze: Listing,
    /// Empty to draw `nb_cheese` pieces.
    fixed_cheese: Vec<usize>,
    nb_cheese: usize,
    cheese_seed: u64,
    players_seed: u64,
    /// Each seat's team and start.
    seats: Vec<(usize, Place)>,
    /// The 2023 rule: stop as soon as the leading team cannot be caught.
    pub(super) leader_ends: bool,
}

impl Opening {
    /// The game that has the board of `end` alone, and stops at its turn.
    pub(super) fn game_until(&self, end: &State) -> Result<PyRat, Error> {
        let mut setup = Setup::current();
        let board = end.board();
        setup.mazes = Mazes::Fixed(Box::new(self.maze.fixed(board.cheese().to_vec())?));
        (setup.cheese, setup.max_turns) = (board.cheese().len(), end.turn().max(1));
        let seat = |(&team, &cell)| Seat::new(team, Start::Cell(cell));
        setup.seats = board.teams().iter().zip(board.starts()).map(seat).collect();
        PyRat::new(setup).map_err(Error::input)
    }

    pub(super) fn game(&self) -> Result<(PyRat, State), Error> {
        let mut setup = Setup::current();
        let cheese = self.fixed_cheese.iter().copied().map(Cell::new).collect();
        setup.mazes = Mazes::Fixed(Box::new(self.maze.fixed(cheese)?));
        (setup.cheese, setup.max_turns) = (self.nb_cheese, u32::MAX);
        let seat = |&(team, place): &(usize, Place)| Seat::new(team, place.start());
        setup.seats = self.seats.iter().map(seat).collect();
        let game = PyRat::new(setup).map_err(Error::input)?;
        let seeds = Seeds { maze: 0, cheese: self.cheese_seed, starts: self.players_seed };
        let state = State::new(game.board(seeds).map_err(Error::input)?);
        Ok((game, state))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Place {
    Center,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Random,
    Same,
    #[serde(untagged)]
    Cell(usize),
}

/// What a player did with a turn, under its name in the statistics.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Word {
    Nothing,
    North,
    East,
    South,
    West,
    Mud,
    Error,
    Miss,
}

impl RandomMaze {
    pub(super) fn board(self) -> Result<Board, Error> {
        let Self { holes, width, height, cell_percentage, wall_percentage, mud_percentage, .. } =
            self;
        let mut setup = Setup::current();
        setup.cheese = 1;
        setup.mazes = Mazes::Current(CurrentMaze {
            width,
            height,
            cell_percentage,
            wall_percentage,
            mud_percentage,
            mud_range: self.mud_range[0]..=self.mud_range[1],
            holes,
        });
        PyRat::new(setup).and_then(|game| game.board(self.seed)).map_err(Error::input)
    }
}

impl Place {
    fn start(self) -> Start {
        match self {
            Self::Center => Start::Center,
            Self::TopLeft => Start::TopLeft,
            Self::TopRight => Start::TopRight,
            Self::BottomLeft => Start::BottomLeft,
            Self::BottomRight => Start::BottomRight,
            Self::Random => Start::Random,
            Self::Same => Start::Same,
            Self::Cell(index) => Start::Cell(Cell::new(index)),
        }
    }
}

impl Word {
    pub(super) fn answer(self) -> Answer<Move> {
        match self {
            Self::Nothing => Answer::Action(Move::Stay),
            Self::North => Answer::Action(Move::North),
            Self::East => Answer::Action(Move::East),
            Self::South => Answer::Action(Move::South),
            Self::West => Answer::Action(Move::West),
            Self::Mud => Answer::NotAsked,
            Self::Error => Answer::Fault(Fault::Crash),
            Self::Miss => Answer::Fault(Fault::Timeout),
        }
    }
}
