//! Pacman in numbers. The planes are the four ways out of each cell, Pacman, the flags that are
//! left, the share of the turns that have been played, and each ghost.

use arena_contest::Error;
use game_core::Game;
use pacman_rules::{
    Action, Board, Cell, Direction, Directions, Ending, GhostMoves, MAX_GHOSTS, MAX_TURNS, Pacman,
    Position, State, free_directions,
};
use serde::Deserialize;
use serde_json::Value;

use super::{Agent, Encoded, read};

const PACMAN_PLANE: usize = Direction::ALL.len();
const FLAG_PLANE: usize = PACMAN_PLANE + 1;
const CLOCK_PLANE: usize = FLAG_PLANE + 1;
const FIRST_GHOST_PLANE: usize = CLOCK_PLANE + 1;

#[derive(Deserialize)]
struct BotView {
    turn: u16,
    pacman: [usize; 2],
    ghosts: Vec<[usize; 2]>,
    flags: Vec<[usize; 2]>,
}

impl Encoded for Pacman {
    type Options = arena_pacman::Options;

    fn members(&self, state: &State, seat: usize) -> usize {
        if seat == Self::GHOSTS { state.position().ghosts().len() } else { 1 }
    }

    fn shape(&self, _: &State) -> Vec<usize> {
        vec![FIRST_GHOST_PLANE + MAX_GHOSTS, self.board().height(), self.board().width()]
    }

    fn observe(&self, state: &State, agent: Agent, observation: &mut [f32]) {
        let board = self.board();
        let position = self.view(state, agent.seat).position;
        let area = board.cells().len();
        let elapsed = f32::from(position.turn) / f32::from(MAX_TURNS);
        observation[CLOCK_PLANE * area..][..area].fill(elapsed);
        let mut mark = |plane: usize, cell: Cell| observation[plane * area + cell.index()] = 1.0;
        for cell in board.cells() {
            exits(board, cell, agent.seat).for_each(|way| mark(way as usize, cell));
        }
        mark(PACMAN_PLANE, position.pacman);
        position.flags_left(board).for_each(|flag| mark(FLAG_PLANE, flag));
        // A ghost sees itself first.
        let ghosts = position.ghosts();
        for order in 0..ghosts.len() {
            mark(FIRST_GHOST_PLANE + order, ghosts[(agent.member + order) % ghosts.len()]);
        }
    }

    fn action_count(&self) -> usize {
        Direction::ALL.len()
    }

    fn mask(&self, state: &State, agent: Agent, mask: &mut [i8]) {
        let position = state.position();
        let is_pacman = agent.seat == Self::PACMAN;
        let cell = if is_pacman { position.pacman } else { position.ghosts()[agent.member] };
        exits(self.board(), cell, agent.seat).for_each(|way| mask[way as usize] = 1);
    }

    fn action(&self, seat: usize, numbers: &[usize]) -> Action {
        if seat == Self::PACMAN {
            return Action::Pacman(Direction::ALL[numbers[0]]);
        }
        Action::Ghosts(std::array::from_fn(|ghost| Some(Direction::ALL[*numbers.get(ghost)?])))
    }

    fn total_reward(&self, state: &State, seat: usize) -> f64 {
        let flags = f64::from(state.position().taken.count_ones());
        let pacman = flags - f64::from(state.ending().is_some_and(Ending::is_caught));
        if seat == Self::PACMAN { pacman } else { -pacman }
    }

    fn legal_answers(&self, state: &State, seat: usize) -> Vec<Value> {
        let position = state.position();
        if seat == Self::PACMAN {
            return self.board().exits(position.pacman).map(|way| way.name().into()).collect();
        }
        let names = |moves: GhostMoves| {
            moves[..position.ghosts().len()].iter().map(|way| way.map(Direction::name)).collect()
        };
        joint_moves(self.board(), position).into_iter().map(names).collect()
    }

    fn resume(self, _board: &Value, view: &Value, seed: u64) -> Result<(Self, State), Error> {
        let view: BotView = read(view)?;
        let board = self.board();
        let cell = |&[row, column]: &[usize; 2]| {
            let cell = board.cell(row, column).filter(|&cell| !board.is_solid(cell));
            cell.ok_or_else(|| Error::input(format!("the board has no cell ({row}, {column})")))
        };
        if view.ghosts.len() > MAX_GHOSTS || view.turn >= MAX_TURNS {
            return Err(Error::input("there are too many ghosts, or the game is over"));
        }
        let ghosts = view.ghosts.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        let mut position = Position::new(cell(&view.pacman)?, &ghosts);
        position.turn = view.turn;
        position.taken = board.all_flags();
        for flag in &view.flags {
            position.taken &= !board.flag_bit(cell(flag)?);
        }
        Ok((self, State::resume(position, seed)))
    }
}

fn exits(board: &Board, cell: Cell, seat: usize) -> Directions {
    match seat {
        _ if board.is_solid(cell) => Directions::default(),
        Pacman::PACMAN => board.exits(cell),
        _ => board.ghost_exits(cell),
    }
}

/// Every move of the whole team in which no ghost is refused.
fn joint_moves(board: &Board, position: &Position) -> Vec<GhostMoves> {
    let mut joint_moves = vec![[None; MAX_GHOSTS]];
    for ghost in 0..position.ghosts().len() {
        for mut moves in std::mem::take(&mut joint_moves) {
            let free = free_directions(board, position, &moves[..ghost]);
            if free.is_empty() {
                joint_moves.push(moves);
            }
            for way in free {
                moves[ghost] = Some(way);
                joint_moves.push(moves);
            }
        }
    }
    joint_moves
}
