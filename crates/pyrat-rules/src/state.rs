//! One moment of a game, and the turn that leads to the next.

use std::sync::Arc;

use game_core::{Answer, Outcome, Status};
use maze_graph::Cell;
use smallvec::{SmallVec, smallvec};

use crate::{Board, Move, Player, Rules};

/// One moment of a game.
///
/// Copies share the board, and allocate nothing for up to two players and 128 pieces of cheese.
#[derive(Debug)]
pub struct State {
    board: Arc<Board>,
    players: SmallVec<[Player; 2]>,
    /// One bit for each piece of the board's cheese.
    eaten: SmallVec<[u64; 2]>,
    cheese_left: usize,
    turn: u32,
    /// For how many turns in a row nobody has moved.
    still_turns: u32,
    status: Status,
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        // `from_slice` is one copy, where the derived clone goes item by item.
        let players = SmallVec::from_slice(&self.players);
        let eaten = SmallVec::from_slice(&self.eaten);
        Self { board: Arc::clone(&self.board), players, eaten, ..*self }
    }
}

impl State {
    /// The position before the first turn.
    pub fn new(board: Board) -> Self {
        let mut state = Self::before_pickup(board);
        // A legacy maze file may put cheese under a start.
        state.pick_up();
        state
    }

    fn before_pickup(board: Board) -> Self {
        Self {
            players: board.starts().iter().copied().map(Player::new).collect(),
            eaten: smallvec![0; board.cheese().len().div_ceil(64)],
            cheese_left: board.cheese().len(),
            turn: 0,
            still_turns: 0,
            status: Status::Playing,
            board: Arc::new(board),
        }
    }

    /// A game that goes on from the middle: `turn` turns have been played, and the board's cheese
    /// is what is left. `place` sets each seat's player, which starts with no move and no score.
    #[doc(hidden)] // For the Python package, and no part of our interface.
    pub fn resume(board: Board, turn: u32, mut place: impl FnMut(usize, &mut Player)) -> Self {
        let mut state = Self { turn, ..Self::before_pickup(board) };
        for (seat, player) in state.players.iter_mut().enumerate() {
            place(seat, player);
        }
        if state.is_decided() {
            state.status = Status::Over;
        } else if turn >= state.board.max_turns() {
            state.status = Status::Cut;
        }
        state
    }

    /// The maze and everything else that never changes.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The players, by seat.
    #[inline]
    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The number of turns played.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.turn
    }

    /// Whether the game goes on.
    #[inline]
    pub fn status(&self) -> Status {
        self.status
    }

    /// The remaining cheese, in the order it was placed.
    pub fn cheese(&self) -> impl Iterator<Item = Cell> {
        let pieces = self.board.cheese().iter().enumerate();
        pieces.filter(|&(piece, _)| !self.is_eaten(piece)).map(|(_, &cell)| cell)
    }

    /// The number of pieces that remain.
    #[inline]
    pub fn cheese_left(&self) -> usize {
        self.cheese_left
    }

    /// Whether a piece remains on `cell`.
    #[inline]
    pub fn has_cheese(&self, cell: Cell) -> bool {
        self.remaining_piece(cell).is_some()
    }

    /// The sum of a team's scores, rounded to five decimals so that three thirds tie with one.
    pub fn team_score(&self, team: usize) -> f64 {
        let members =
            self.players.iter().zip(self.board.teams()).filter(|&(_, &theirs)| theirs == team);
        let sum: f64 = members.map(|(player, _)| player.score).sum();
        (sum * 1e5).round_ties_even() / 1e5
    }

    /// How the team of `seat` stands against the best other team; `None` if there is no other.
    pub fn outcome(&self, seat: usize) -> Option<Outcome> {
        let team = *self.board.teams().get(seat)?;
        let rivals = (0..self.board.team_count()).filter(|&other| other != team);
        let lead =
            self.team_score(team) - rivals.map(|other| self.team_score(other)).reduce(f64::max)?;
        // The legacy game names no winner at its turn limit.
        let undecided = self.status == Status::Cut && self.board.rules() == Rules::Legacy;
        Some(match lead {
            _ if undecided || lead == 0.0 => Outcome::Draw,
            ..0.0 => Outcome::Loss,
            _ => Outcome::Win,
        })
    }

    /// Plays one turn, given one move a seat. The move of a player in mud is ignored, a missing
    /// move is a stay, and a finished game does not change.
    #[inline]
    pub fn step(&mut self, moves: &[Move]) {
        self.step_with(|seat| Answer::Action(moves.get(seat).copied().unwrap_or_default()));
    }

    #[inline]
    pub(crate) fn step_with(&mut self, answer: impl Fn(usize) -> Answer<Move>) {
        if self.status != Status::Playing {
            return;
        }
        self.turn += 1;
        let mut anyone_moved = false;
        for (seat, player) in self.players.iter_mut().enumerate() {
            let before = player.cell;
            player.play(&self.board, answer(seat));
            anyone_moved |= player.cell != before || player.in_mud();
        }
        self.still_turns = if anyone_moved { 0 } else { self.still_turns + 1 };
        let at_limit = self.turn == self.board.max_turns();
        // The legacy game stops before the pickup of its last turn.
        if !(at_limit && self.board.rules() == Rules::Legacy) {
            self.pick_up();
        }
        if (at_limit || self.has_stalled()) && self.status == Status::Playing {
            self.status = Status::Cut;
        }
    }

    #[inline]
    pub(crate) fn has_stalled(&self) -> bool {
        self.board.stall > 0 && self.still_turns >= self.board.stall
    }

    #[inline]
    fn pick_up(&mut self) {
        let before = self.cheese_left;
        for seat in 0..self.players.len() {
            let player = &self.players[seat];
            if let Some(piece) = self.remaining_piece(player.cell)
                && !player.in_mud()
            {
                self.share(piece, player.cell);
            }
        }
        if self.cheese_left < before && self.is_decided() {
            self.status = Status::Over;
        }
    }

    fn share(&mut self, piece: usize, cell: Cell) {
        let eats = |player: &Player| player.cell == cell && !player.in_mud();
        let share = 1.0 / self.players.iter().filter(|player| eats(player)).count() as f64;
        for player in self.players.iter_mut().filter(|player| eats(player)) {
            player.score += share;
        }
        self.eaten[piece / 64] |= 1 << (piece % 64);
        self.cheese_left -= 1;
    }

    /// Whether the remaining cheese can no longer change the ranking. For two players that is the
    /// legacy test too: a lead greater than what is left is more than half of all the cheese.
    fn is_decided(&self) -> bool {
        let mut scores: SmallVec<[f64; 4]> =
            (0..self.board.team_count()).map(|team| self.team_score(team)).collect();
        scores.sort_unstable_by(f64::total_cmp);
        let out_of_reach = |pair: &[f64]| pair[0] + (self.cheese_left as f64) < pair[1];
        self.cheese_left == 0 || (scores.len() > 1 && scores.windows(2).all(out_of_reach))
    }

    #[inline]
    fn remaining_piece(&self, cell: Cell) -> Option<usize> {
        self.board.piece_at(cell).filter(|&piece| !self.is_eaten(piece))
    }

    #[inline]
    fn is_eaten(&self, piece: usize) -> bool {
        self.eaten[piece / 64] >> (piece % 64) & 1 == 1
    }
}
