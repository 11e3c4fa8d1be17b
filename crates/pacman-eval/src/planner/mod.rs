//! A Pacman that works out which team it faces, and plans to the last flag.

mod belief;
mod foe;
mod graph;
mod numbering;
mod prospects;
mod safety;
#[cfg(test)]
mod tests;

use game_core::{Bot, BotRng, Thought};
use pacman_rules::{Action, Board, Direction, Pacman, Position, Team, View};

use belief::Belief;
use foe::Foe;
use graph::Graph;
use safety::safe_turns;

/// How many turns ahead a move must be safe from a team that is not known for sure.
const CAUTION: u32 = 3;
/// A position worth less than this is searched only enough to stay alive.
const HOPELESS: f32 = 0.002;
/// The turn by which the work a turn has fallen to a half. Most games are decided early.
const HALF_WORK_TURN: u64 = 60;
/// What the work is divided by where there is little to find.
const EASY: u64 = 50;

/// Infers the ghost team and the ghosts' numbers from their moves, and searches for the likeliest
/// win by flags. Against a team that it does not recognise, it keeps to moves that are safe.
///
/// ```
/// use pacman_eval::{Board, Pacman, Planner, Team, game_core};
///
/// let game = Pacman::new(Board::blocks());
/// let record = game_core::play(&game, 1, vec![Box::new(Planner::default()), Box::new(Team::Greedy)])?;
/// assert_eq!(record.seats[Pacman::PACMAN].metrics[0], 1.0); // A win by flags.
/// # Ok::<(), game_core::SetupError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Planner {
    work: u32,
    plan: Option<Plan>,
}

#[derive(Clone, Debug)]
struct Plan {
    belief: Belief,
    graph: Graph,
    worths: [f32; 4],
    way: Direction,
}

impl Planner {
    /// The budget of [`Planner::default`].
    pub const DEFAULT_WORK: u32 = 15_000;

    /// A planner that revises the values of about `work` positions in an early turn of a hard
    /// game, and fewer in any other.
    pub fn new(work: u32) -> Self {
        Self { work, plan: None }
    }
}

impl Default for Planner {
    fn default() -> Self {
        Self::new(Self::DEFAULT_WORK)
    }
}

impl Bot<Pacman> for Planner {
    fn choose(&mut self, view: &View, rng: &mut BotRng) -> Action {
        let (board, seen) = (view.board, view.position.sorted());
        let plan = match &mut self.plan {
            Some(plan) if plan.belief.leads_to(&seen) => {
                plan.belief.observe(board, seen);
                plan
            }
            none => none.insert(Plan::new(board, seen)),
        };
        plan.think(board, self.work.into(), rng);
        Action::Pacman(plan.way)
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        let (board, plan) = (view.board, self.plan.as_ref()?);
        let route = plan.graph.route(board, &plan.belief.situation(), plan.way);
        let places = route.into_iter().map(|cell| board.row_column(cell));
        let thought = Thought::default()
            .note(format!("facing {}", plan.belief.describe()))
            .route(places.map(|(row, column)| (column, row)));
        Some(board.exits(view.position.pacman).fold(thought, |thought, way| {
            thought.choice(way.name(), plan.worths[way as usize].into(), &[])
        }))
    }
}

impl Plan {
    fn new(board: &Board, seen: Position) -> Self {
        let belief = Belief::new(seen);
        let graph = Graph::new(board, belief.foe());
        Self { belief, graph, worths: [1.0; 4], way: Direction::West }
    }

    fn think(&mut self, board: &Board, work: u64, rng: &mut BotRng) {
        let (foe, now) = (self.belief.foe(), self.belief.situation());
        if foe != self.graph.foe() {
            self.graph = Graph::new(board, foe);
        }
        let has_hope = self.graph.worths(board, &now).iter().any(|&worth| worth > HOPELESS);
        let work = match foe {
            Foe::Known(Team::Chase) if has_hope => {
                work * HALF_WORK_TURN / (HALF_WORK_TURN + u64::from(now.seen.turn))
            }
            Foe::Known(Team::Greedy) => work / 4,
            _ => work / EASY,
        };
        self.graph.search(board, &now, work.max(1), rng);
        self.worths = self.graph.worths(board, &now);

        let is_sure = self.belief.is_sure_of_team();
        let rank = |way: Direction| {
            let safety = if is_sure { CAUTION } else { safe_turns(board, &now.seen, way, CAUTION) };
            // The bits of floats that are not negative sort as the floats do.
            (safety, self.worths[way as usize].to_bits())
        };
        self.way = board.exits(now.seen.pacman).max_by_key(|&way| rank(way)).unwrap_or(self.way);
    }
}
