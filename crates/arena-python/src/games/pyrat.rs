//! PyRat in numbers. The planes are the four passages out of each cell, the cheese, the player, its
//! teammates, its rivals, and the share of the cheese that its team and the best other have eaten.

use arena_contest::Error;
use arena_pyrat::MOVES;
use pyrat_rules::{Cell, Move, PyRat, State};
use serde_json::Value;

use super::{Agent, Encoded};

const CHEESE_PLANE: usize = Move::DIRECTIONS.len();
const OWN_PLANE: usize = CHEESE_PLANE + 1;
const TEAMMATE_PLANE: usize = OWN_PLANE + 1;
const RIVAL_PLANE: usize = TEAMMATE_PLANE + 1;
const OWN_SCORE_PLANE: usize = RIVAL_PLANE + 1;
const RIVAL_SCORE_PLANE: usize = OWN_SCORE_PLANE + 1;

impl Encoded for PyRat {
    type Options = arena_pyrat::Options;

    fn shape(&self, state: &State) -> Vec<usize> {
        let maze = state.board().maze();
        vec![RIVAL_SCORE_PLANE + 1, maze.height(), maze.width()]
    }

    /// Whatever takes n turns, a passage or a player's way to its next choice, is 1 / n.
    fn observe(&self, state: &State, Agent { seat, .. }: Agent, observation: &mut [f32]) {
        let board = state.board();
        let maze = board.maze();
        let area = maze.area();
        let [own, rival] = scores(state, seat).map(|score| score / board.cheese().len() as f64);
        observation[OWN_SCORE_PLANE * area..][..area].fill(own.min(1.0) as f32);
        observation[RIVAL_SCORE_PLANE * area..][..area].fill(rival.min(1.0) as f32);
        let mut mark = |plane: usize, cell: Cell, turns: u32| {
            let value = &mut observation[plane * area + cell.index()];
            *value = value.max(1.0 / turns as f32);
        };
        for cell in maze.cells() {
            for passage in maze.passages(cell) {
                mark(Move::from(passage.direction) as usize, cell, passage.weight);
            }
        }
        state.cheese().for_each(|cell| mark(CHEESE_PLANE, cell, 1));
        for (other, player) in state.players().iter().enumerate() {
            let plane = match other {
                _ if other == seat => OWN_PLANE,
                _ if board.teams()[other] == board.teams()[seat] => TEAMMATE_PLANE,
                _ => RIVAL_PLANE,
            };
            mark(plane, player.destination, player.wait.saturating_add(1));
        }
    }

    fn action_count(&self) -> usize {
        MOVES.len()
    }

    fn mask(&self, state: &State, agent: Agent, mask: &mut [i8]) {
        for (entry, (_, chosen)) in mask.iter_mut().zip(MOVES) {
            *entry = is_open(state, agent.seat, chosen).into();
        }
    }

    fn action(&self, _seat: usize, numbers: &[usize]) -> Move {
        MOVES[numbers[0]].1
    }

    fn total_reward(&self, state: &State, seat: usize) -> f64 {
        let [own, rival] = scores(state, seat);
        own - rival
    }

    fn legal_answers(&self, state: &State, seat: usize) -> Vec<Value> {
        let open = MOVES.into_iter().filter(|&(_, chosen)| is_open(state, seat, chosen));
        open.map(|(name, _)| name.into()).collect()
    }

    fn resume(self, board: &Value, view: &Value, _seed: u64) -> Result<(Self, State), Error> {
        arena_pyrat::resumed_game(board, view)
    }
}

/// The score of a seat's team, and that of the best other team.
fn scores(state: &State, seat: usize) -> [f64; 2] {
    let own = state.board().teams()[seat];
    let others = (0..state.board().team_count()).filter(|&team| team != own);
    [state.team_score(own), others.map(|team| state.team_score(team)).fold(0.0, f64::max)]
}

fn is_open(state: &State, seat: usize, chosen: Move) -> bool {
    let player = &state.players()[seat];
    let has_passage = |direction| state.board().maze().passage(player.cell, direction).is_some();
    chosen.direction().is_none_or(|direction| !player.in_mud() && has_passage(direction))
}
