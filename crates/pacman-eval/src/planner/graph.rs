//! Real-time dynamic programming (Barto, Bradtke and Singh, 1995): learning real-time A* for a
//! world with chance in it.

use std::collections::hash_map::Entry;

use game_core::BotRng;
use pacman_rules::{Board, Cell, Direction, Position};
use rand::Rng;
use rustc_hash::FxHashMap;

use super::foe::Foe;
use super::numbering::{Arrival, Numberings};
use super::prospects::{DISCOUNT, Prospects};

/// The node for every position in which Pacman is caught, and for a move into a wall.
const LOST: u32 = 0;
/// The node for every position with all the flags. Being caught on the turn after does not matter.
const WON: u32 = 1;
/// The most turns that one trial looks ahead.
const DEPTH: usize = 150;
/// How strongly trials against a known team favour untried moves. The heuristic cannot see a way
/// past a ghost coming, so the search has to stumble on it.
const CURIOSITY: f32 = 1.5;
/// The work of adding one outcome, where that of revising one value is 1.
const OUTCOME_WORK: u64 = 4;
/// Past this many nodes the search starts afresh, which bounds its memory.
const MAX_NODES: usize = 1 << 20;

/// All that Pacman knows at one moment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Situation {
    /// With the ghosts sorted by cell.
    pub(super) seen: Position,
    pub(super) numberings: Numberings,
}

/// One thing that the ghosts may do, and the node to which each of Pacman's moves then leads.
#[derive(Clone, Copy, Debug)]
struct Outcome {
    chance: f32,
    next: [u32; 4],
}

#[derive(Clone, Copy, Debug)]
struct Node {
    situation: Situation,
    /// Its span of [`Graph::outcomes`], which is empty until the node is expanded.
    first: u32,
    count: u16,
    /// How often a trial has left it in each direction.
    tries: [u8; 4],
}

impl Node {
    fn new(situation: Situation) -> Self {
        Self { situation, first: 0, count: 0, tries: [0; 4] }
    }

    /// The direction for a trial: the best, with a bonus for those seldom tried.
    #[inline]
    fn pick(&mut self, worths: [f32; 4], curiosity: f32) -> usize {
        let bonus = self.tries.map(|tries| curiosity / (1.0 + f32::from(tries)).sqrt());
        let way = best_of(std::array::from_fn(|way| worths[way] * (1.0 + bonus[way])));
        self.tries[way] = self.tries[way].saturating_add(1);
        way
    }
}

/// The positions met so far and their values. They are kept from turn to turn.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    foe: Foe,
    /// Room for the ghosts' arrivals from one position.
    arrivals: Vec<Arrival>,
    prospects: Prospects,
    numbers: FxHashMap<Key, u32>,
    nodes: Vec<Node>,
    values: Vec<f32>,
    outcomes: Vec<Outcome>,
    work: u64,
}

impl Graph {
    pub(super) fn new(board: &Board, foe: Foe) -> Self {
        let seen = Position::new(Cell::default(), &[]);
        let end = Node::new(Situation { seen, numberings: Numberings::default() });
        Self {
            foe,
            arrivals: Vec::new(),
            prospects: Prospects::new(board, foe),
            numbers: FxHashMap::default(),
            nodes: vec![end; 2],
            values: vec![0.0, 1.0],
            outcomes: Vec::new(),
            work: 0,
        }
    }

    pub(super) fn foe(&self) -> Foe {
        self.foe
    }

    /// Runs trials from `now` until `work` is spent or a sure win is found. Each follows the
    /// best moves and one draw of the ghosts, and revises the values on the way there and back.
    pub(super) fn search(&mut self, board: &Board, now: &Situation, work: u64, rng: &mut BotRng) {
        if self.nodes.len() > MAX_NODES {
            *self = Self::new(board, self.foe);
        }
        let (root, limit) = (self.node(board, now), self.work.saturating_add(work));
        let curiosity = if matches!(self.foe, Foe::Known(_)) { CURIOSITY } else { 0.0 };
        let mut path = Vec::with_capacity(DEPTH);
        while root > WON && self.work < limit && self.nodes.len() <= 2 * MAX_NODES {
            let (mut node, mut is_sure) = (root, true);
            while node > WON && path.len() < DEPTH {
                path.push(node);
                let worths = self.revise(board, node);
                let way = self.nodes[node as usize].pick(worths, curiosity);
                let outcomes = self.outcomes_of(node);
                is_sure &= outcomes.len() == 1;
                node = draw(outcomes, rng).next[way];
            }
            while let Some(earlier) = path.pop() {
                self.revise(board, earlier);
            }
            if is_sure && node == WON {
                break;
            }
        }
    }

    /// The worth of each direction from `now`, by its number.
    pub(super) fn worths(&mut self, board: &Board, now: &Situation) -> [f32; 4] {
        match self.node(board, now) {
            WON => [1.0; 4],
            node => self.revise(board, node),
        }
    }

    /// The cells that Pacman means to visit if it begins with `way` and the ghosts do what is
    /// likeliest, as far as the search has looked.
    pub(super) fn route(&self, board: &Board, now: &Situation, way: Direction) -> Vec<Cell> {
        let mut route = vec![now.seen.pacman];
        let mut visited = Vec::new();
        let (mut node, mut way) = (self.numbers.get(&key(now)).copied().unwrap_or(LOST), way);
        let by_chance = |a: &&Outcome, b: &&Outcome| a.chance.total_cmp(&b.chance);
        while let Some(outcome) = self.outcomes_of(node).iter().max_by(by_chance) {
            visited.push(node);
            route.push(board.aim(self.nodes[node as usize].situation.seen.pacman, way));
            node = outcome.next[way as usize];
            let worths = self.expectations(node);
            way = Direction::ALL[best_of(worths)];
            if visited.contains(&node) || worths[way as usize] == 0.0 {
                break;
            }
        }
        route
    }

    #[inline]
    fn node(&mut self, board: &Board, now: &Situation) -> u32 {
        if now.seen.taken == board.all_flags() {
            return WON;
        }
        match self.numbers.entry(key(now)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.values.push(self.prospects.of(board, &now.seen));
                self.nodes.push(Node::new(*now));
                *new.insert(self.nodes.len() as u32 - 1)
            }
        }
    }

    fn expand(&mut self, board: &Board, node: u32) {
        let Situation { seen, numberings } = self.nodes[node as usize].situation;
        let first = self.outcomes.len();
        self.work += numberings.arrivals(self.foe, board, &seen, &mut self.arrivals);
        for index in 0..self.arrivals.len() {
            let Arrival { ghosts, crossing, chance, numberings } = self.arrivals[index];
            let (mut next, mut after) = ([LOST; 4], seen);
            after.ghosts_mut().copy_from_slice(&ghosts[..seen.ghosts().len()]);
            for way in board.exits(seen.pacman) {
                after.pacman = board.aim(seen.pacman, way);
                after.taken = seen.taken | board.flag_bit(after.pacman);
                if crossing != Some(after.pacman) && !after.ghosts().contains(&after.pacman) {
                    next[way as usize] = self.node(board, &Situation { seen: after, numberings });
                }
            }
            self.outcomes.push(Outcome { chance, next });
            self.work += OUTCOME_WORK;
        }
        let node = &mut self.nodes[node as usize];
        (node.first, node.count) = (first as u32, self.arrivals.len() as u16);
    }

    /// One Bellman update. Gives the worth of each direction.
    #[inline]
    fn revise(&mut self, board: &Board, node: u32) -> [f32; 4] {
        if self.nodes[node as usize].count == 0 {
            self.expand(board, node);
        }
        let worths = self.expectations(node);
        self.values[node as usize] = DISCOUNT * worths[best_of(worths)];
        self.work += 1;
        worths
    }

    #[inline]
    fn expectations(&self, node: u32) -> [f32; 4] {
        let mut worths = [0.0; 4];
        for outcome in self.outcomes_of(node) {
            for (worth, next) in worths.iter_mut().zip(outcome.next) {
                *worth += outcome.chance * self.values[next as usize];
            }
        }
        worths
    }

    #[inline]
    fn outcomes_of(&self, node: u32) -> &[Outcome] {
        let Node { first, count, .. } = self.nodes[node as usize];
        &self.outcomes[first as usize..][..count.into()]
    }
}

/// All of a situation but its turn.
type Key = (u64, u64);

#[inline]
fn key(Situation { seen, numberings }: &Situation) -> Key {
    let pack = |key: u64, cell: &Cell| key << 16 | cell.index() as u64;
    let pacman = pack(seen.taken.into(), &seen.pacman);
    (pacman << 32 | u64::from(numberings.0), seen.ghosts().iter().fold(0, pack))
}

#[inline]
fn best_of(worths: [f32; 4]) -> usize {
    (1..4).fold(0, |best, way| if worths[way] > worths[best] { way } else { best })
}

#[inline]
fn draw<'a>(outcomes: &'a [Outcome], rng: &mut BotRng) -> &'a Outcome {
    if let [only] = outcomes {
        return only;
    }
    let mut left = rng.next_u32() as f32 / u32::MAX as f32;
    let drawn = outcomes.iter().find(|outcome| {
        left -= outcome.chance;
        left < 0.0
    });
    drawn.unwrap_or(&outcomes[0])
}
