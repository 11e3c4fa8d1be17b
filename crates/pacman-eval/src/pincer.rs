//! A ghost team that plays as one.

use game_core::{Bot, BotRng};
use pacman_rules::{
    Action, Board, Cell, Direction, Distances, GhostMoves, MAX_GHOSTS, Pacman, Position, View,
};
use rand::Rng;

use crate::joint::for_each_joint_move;

/// The cost of a ghost left with no free direction, which outweighs all else.
const BLOCKED: f64 = 1e9;
/// The cost of leaving all of Pacman's exits open.
const EXITS: f64 = 60.0;
/// The cost of leaving Pacman the whole board.
const ROOM: f64 = 100.0;
/// The cost of each step that the ghosts would be late at a flag.
const LATE: f64 = 2.0;
/// A guard need not be more than this many steps ahead of Pacman.
const MARGIN: u32 = 2;
/// The team holds its ground for this many turns at a time.
const HOLD: u16 = 200;
/// Then it only hunts for this many. Guards that never left a maze's last flag would make a game
/// that neither side can finish.
const HUNT: u16 = 8;

/// Ghosts that choose the joint move which leaves Pacman least: few safe exits, few cells that it
/// can reach before them, and no head start to a flag.
///
/// A cell or a flag needs only one ghost, so they spread out and come from different sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pincer {
    /// The chance, from 0 to 1, that the team spends a turn on random moves.
    pub slip: f64,
}

impl Pincer {
    /// A team with this chance of a [slip](Self::slip). The default team never slips.
    pub const fn new(slip: f64) -> Self {
        Self { slip }
    }

    /// The team's moves.
    pub fn moves(&self, board: &Board, position: &Position, rng: &mut impl Rng) -> GhostMoves {
        let mut draw = || f64::from(rng.next_u32()) / 2_f64.powi(32);
        let net = (draw() >= self.slip).then(|| Net::new(board, position));
        let mut best = ([None; MAX_GHOSTS], f64::INFINITY);
        let weigh = |moves: GhostMoves| {
            let blocked = moves[..position.ghosts().len()].iter().filter(|way| way.is_none());
            // The draw settles near ties, so that Pacman cannot lead the team round one loop.
            let cost = BLOCKED * blocked.count() as f64
                + net.as_ref().map_or(0.0, |net| net.cost(moves))
                + draw();
            if cost < best.1 {
                best = (moves, cost);
            }
        };
        for_each_joint_move(board, position, |_, free| free, weigh);
        best.0
    }
}

impl Bot<Pacman> for Pincer {
    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Action {
        Action::Ghosts(self.moves(view.board, &view.position, rng))
    }
}

/// What one ghost would cover after one move.
struct Post {
    cell: Cell,
    /// A bit for each of Pacman's directions that would end in a catch.
    exits: u8,
    /// A bit for each cell of the board that the ghost would reach no later than Pacman.
    ground: Vec<u64>,
    gap: u32,
}

/// The posts open to each ghost in one position.
struct Net<'a> {
    board: &'a Board,
    position: &'a Position,
    /// By ghost, then by direction.
    posts: Vec<[Post; 4]>,
    /// How many cells Pacman can reach.
    floor: usize,
}

impl<'a> Net<'a> {
    fn new(board: &'a Board, position: &'a Position) -> Self {
        let (distances, pacman) = (board.distances(), position.pacman);
        let floor: Vec<(Cell, u32)> = board
            .cells()
            .map(|cell| (cell, distances.between(pacman, cell)))
            .filter(|&(_, steps)| steps < Distances::UNREACHABLE)
            .collect();
        let post = |ghost: Cell, way: Direction| {
            let cell = board.aim(ghost, way);
            let catches = |&exit: &Direction| {
                let next = board.aim(pacman, exit);
                next == cell || (next == ghost && cell == pacman)
            };
            let hold = |bits: u64, &(spot, steps): &(Cell, u32)| {
                bits << 1 | u64::from(distances.between(cell, spot) < steps)
            };
            Post {
                cell,
                exits: board.exits(pacman).filter(catches).map(|exit| 1 << exit as u8).sum(),
                ground: floor.chunks(64).map(|chunk| chunk.iter().fold(0, hold)).collect(),
                // Either way round, so that a ghost waits by a block that it cannot enter.
                gap: distances.between(cell, pacman).min(distances.between(pacman, cell)),
            }
        };
        let posts =
            position.ghosts().iter().map(|&ghost| Direction::ALL.map(|way| post(ghost, way)));
        Self { board, position, posts: posts.collect(), floor: floor.len() }
    }

    /// How much a joint move leaves to Pacman.
    fn cost(&self, moves: GhostMoves) -> f64 {
        let taken = self.posts.iter().zip(moves);
        let team = taken.filter_map(|(posts, way)| Some(&posts[way? as usize]));
        let gaps: u32 = team.clone().map(|post| post.gap).sum();
        let hunt = EXITS * self.open_exits(team.clone()) + f64::from(gaps);
        if self.position.turn % (HOLD + HUNT) >= HOLD {
            return hunt;
        }
        hunt + ROOM * self.room(team.clone()) + LATE * self.lateness(team)
    }

    /// The share of Pacman's moves that would escape.
    fn open_exits(&self, team: impl Iterator<Item = &'a Post>) -> f64 {
        let covered = team.fold(0, |exits, post| exits | post.exits).count_ones();
        1.0 - f64::from(covered) / self.board.exits(self.position.pacman).len().max(1) as f64
    }

    /// The share of the board that Pacman would reach first. Its root is taken, so that the last
    /// few cells matter most.
    fn room(&self, team: impl Iterator<Item = &'a Post> + Clone) -> f64 {
        let held = |word| team.clone().fold(0, |bits: u64, post| bits | post.ground[word]);
        let held: u32 = (0..self.floor.div_ceil(64)).map(|word| held(word).count_ones()).sum();
        (1.0 - f64::from(held) / self.floor as f64).sqrt()
    }

    /// By how many steps, over all the flags left, the nearest ghost falls short of guarding each.
    fn lateness(&self, team: impl Iterator<Item = &'a Post> + Clone) -> f64 {
        let distances = self.board.distances();
        let late = |flag| {
            let guard = team.clone().map(|post| distances.between(post.cell, flag)).min();
            let pacman = distances.between(self.position.pacman, flag);
            (guard.unwrap_or(0) + MARGIN).saturating_sub(pacman)
        };
        self.position.flags_left(self.board).map(late).sum::<u32>().into()
    }
}
