//! The ways to finish one board, for a player who knows what each trap will do.

use std::hash::{Hash, Hasher};

use synchro_rules::{Action, BASE_SCORE, Board, Generator, Position, State};

use crate::planner::beam::{self, Course};
use crate::planner::dungeon::{Dungeon, POINT, cells};
use crate::planner::trios::{Estimate, Trios};
use crate::planner::{Plan, TrapPrice, escort};

const WIDTH: usize = 16;
/// The most points worth giving up for another next board.
const SACRIFICE: u32 = 20;

/// One way to finish a board.
pub(super) struct Ending {
    pub(super) actions: Vec<Action>,
    pub(super) points: u64,
    /// What makes the next board.
    pub(super) generator: Generator,
}

/// The best way found to each state in which the next board of `seed` can leave it.
pub(super) fn endings(seed: Generator) -> Vec<Ending> {
    let mut generator = seed;
    let position = Position::opening(Board::generate(&mut generator));
    let course = Foreseen(Trios::new(&Dungeon::new(&position, 0)));
    let plans = beam::search(&course, Moment { position, generator }, WIDTH, SACRIFICE * POINT);
    if plans.is_empty() {
        return vec![last_resort(seed)];
    }
    let ending = |(state, plan): (u32, Plan)| Ending {
        points: (BASE_SCORE as u64).saturating_sub((plan.cost / POINT).into()),
        actions: plan.actions,
        generator: Generator::new(state),
    };
    plans.into_iter().map(ending).collect()
}

/// For a board on which the beam gets nowhere. No hazard blocks a path, so this always finishes.
fn last_resort(seed: Generator) -> Ending {
    let mut state = State::new(seed);
    let plan = escort(*state.position(), TrapPrice::FREE).expect("generated boards have a way out");
    plan.actions.iter().for_each(|&action| state.play(action));
    Ending { actions: plan.actions, points: state.points(), generator: state.generator() }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Moment {
    position: Position,
    generator: Generator,
}

/// The board is slow to hash, and few moments differ in nothing else.
impl Hash for Moment {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (cells(&self.position), self.generator).hash(hasher);
    }
}

/// The real game. The tables know nothing of new spikes, so they stay lower bounds.
struct Foreseen(Trios);

impl Course for Foreseen {
    type Node = Moment;

    fn step(&self, moment: &Moment, action: u8) -> Option<(Moment, u32)> {
        let mut next = *moment;
        let toll = next.position.play(Action::USUAL[usize::from(action)]);
        let mut damage = toll.damage;
        for _ in 0..toll.traps {
            damage += next.position.resolve_trap(&mut next.generator).damage();
        }
        // An action that changes nothing leads to a state that the beam has already seen.
        Some((next, POINT * (1 + damage)))
    }

    fn estimate(&self, moment: &Moment) -> Estimate {
        self.0.estimate(cells(&moment.position))
    }

    fn lane(&self, moment: &Moment) -> u32 {
        moment.generator.state()
    }
}
