//! Synchro-donjon in numbers: a plane for each of the contest's 21 tiles, and one for each player.

use arena_contest::Error;
use serde::Deserialize;
use serde_json::Value;
use synchro_rules::{
    Action, BASE_SCORE, Board, CELLS, Generator, HEIGHT, PLAYERS, Position, State, Synchro, WIDTH,
};

use super::{Agent, Encoded, read};

const FIRST_TILE_CODE: u8 = 100;
const TILE_CODES: usize = 21;

#[derive(Deserialize)]
struct BotView {
    cells: Vec<u8>,
    players: [i16; PLAYERS],
}

impl Encoded for Synchro {
    type Options = arena_synchro::Options;

    fn shape(&self, _: &State) -> Vec<usize> {
        vec![TILE_CODES + PLAYERS, HEIGHT.into(), WIDTH.into()]
    }

    fn observe(&self, state: &State, _: Agent, observation: &mut [f32]) {
        let position = state.position();
        for (cell, code) in position.board.codes().into_iter().enumerate() {
            observation[usize::from(code - FIRST_TILE_CODE) * CELLS + cell] = 1.0;
        }
        for (player, cell) in position.players.into_iter().enumerate() {
            if let Some(cell) = cell {
                observation[(TILE_CODES + player) * CELLS + usize::from(cell)] = 1.0;
            }
        }
    }

    fn action_count(&self) -> usize {
        Action::USUAL.len()
    }

    fn mask(&self, _: &State, _: Agent, mask: &mut [i8]) {
        mask.fill(1);
    }

    fn action(&self, _seat: usize, numbers: &[usize]) -> Action {
        Action::USUAL[numbers[0]]
    }

    fn total_reward(&self, state: &State, _seat: usize) -> f64 {
        let prize = if state.position().is_solved() { BASE_SCORE } else { 0 };
        prize as f64 - (state.turns() + state.damage()) as f64
    }

    fn legal_answers(&self, _: &State, _seat: usize) -> Vec<Value> {
        Action::USUAL.map(|action| action.to_string().into()).into()
    }

    fn resume(self, _board: &Value, view: &Value, seed: u64) -> Result<(Self, State), Error> {
        let view: BotView = read(view)?;
        let mut position = Position::opening(Board::from_codes(&view.cells).map_err(Error::input)?);
        for (place, cell) in position.players.iter_mut().zip(view.players) {
            // The rules count on a wall round the players.
            let inner = i16::from(WIDTH)..(CELLS as i16 - i16::from(WIDTH));
            if cell != -1 && !inner.contains(&cell) {
                return Err(Error::input(format!("no player can stand on cell {cell}")));
            }
            *place = u8::try_from(cell).ok();
        }
        Ok((self, State::resume(position, Generator::new(seed as u32))))
    }
}
