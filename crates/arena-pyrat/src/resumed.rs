//! A game that goes on from what a bot was told, so that the bot can try moves out.

use arena_contest::Error;
use pyrat_rules::{Cell, Mazes, Player, PyRat, Seat, Setup, Start, State};
use serde::Deserialize;
use serde_json::Value;

use crate::listing::Listing;

/// The game and the state that the protocol's `board` and `view` describe.
///
/// # Errors
/// If they describe none, or no cheese is left.
pub fn resumed_game(board: &Value, view: &Value) -> Result<(PyRat, State), Error> {
    let refuse = |cause| Error::input(format!("this is no board and view: {cause}"));
    let board = BotBoard::deserialize(board).map_err(refuse)?;
    let view = BotView::deserialize(view).map_err(refuse)?;
    let game = PyRat::new(board.setup(&view)?).map_err(Error::input)?;
    let board = game.board(0).map_err(Error::input)?;
    let is_outside = |player: &BotPlayer| !board.maze().contains(Cell::new(player.destination));
    if view.players.iter().any(is_outside) {
        return Err(Error::input("a player is on its way out of the maze"));
    }
    let state = State::resume(board, view.turn, |seat, player| view.players[seat].place(player));
    Ok((game, state))
}

#[derive(Deserialize)]
struct BotBoard {
    rules: String,
    width: usize,
    height: usize,
    max_turns: u32,
    players: Vec<BotName>,
    cells: Vec<usize>,
    passages: Vec<Vec<(usize, u32)>>,
}

#[derive(Deserialize)]
struct BotName {
    team: String,
}

#[derive(Deserialize)]
struct BotView {
    turn: u32,
    cheese: Vec<usize>,
    players: Vec<BotPlayer>,
}

#[derive(Deserialize)]
struct BotPlayer {
    cell: usize,
    origin: Option<usize>,
    destination: usize,
    wait: u32,
    score: f64,
}

impl BotBoard {
    fn setup(&self, view: &BotView) -> Result<Setup, Error> {
        if view.cheese.is_empty() || view.players.len() != self.players.len() {
            return Err(Error::input("the view has no cheese, or other players than the board"));
        }
        let exits = |&cell: &usize| (cell, self.passages.get(cell).cloned().unwrap_or_default());
        let cells = self.cells.iter().map(exits).collect();
        let listing = Listing { width: self.width, height: self.height, cells };
        let cheese = view.cheese.iter().copied().map(Cell::new).collect();
        let mut setup = if self.rules == "legacy" { Setup::legacy() } else { Setup::current() };
        setup.mazes = Mazes::Fixed(Box::new(listing.fixed(cheese)?));
        setup.cheese = view.cheese.len();
        setup.max_turns = self.max_turns;
        setup.seats.clear();
        for (name, player) in self.players.iter().zip(&view.players) {
            let team = self.players.iter().take_while(|other| other.team != name.team).count();
            setup.seats.push(Seat::new(team, Start::Cell(Cell::new(player.cell))));
        }
        Ok(setup)
    }
}

impl BotPlayer {
    fn place(&self, player: &mut Player) {
        player.origin = Cell::new(self.origin.unwrap_or(self.cell));
        player.destination = Cell::new(self.destination);
        player.wait = self.wait;
        player.score = self.score;
    }
}
