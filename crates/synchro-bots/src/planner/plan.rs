use synchro_rules::{Action, BASE_SCORE, Position};

use super::dungeon::POINT;

/// What a plan is charged for each trap that it springs, in thirds of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrapPrice(pub u8);

impl TrapPrice {
    /// Nothing. No play at all scores more than the best plan at this price.
    pub const FREE: Self = Self(0);
    /// A trap's mean damage. No honest bot can expect more than the best plan at this price.
    pub const MEAN_DAMAGE: Self = Self(10);
    /// The mean damage, and a little for the hazard that may appear.
    pub const DEFAULT: Self = Self(11);

    /// Plays `action`, and returns its cost in thirds of a point.
    pub(super) fn charge(self, position: &mut Position, action: Action) -> u32 {
        let toll = position.play(action);
        POINT * (1 + toll.damage) + toll.traps * u32::from(self.0)
    }

    /// The cost of `actions` in thirds of a point, if they take everyone out and no hazard appears.
    pub fn cost(self, mut position: Position, actions: &[Action]) -> Option<u32> {
        let cost = actions.iter().map(|&action| self.charge(&mut position, action)).sum();
        position.is_solved().then_some(cost)
    }
}

/// A way out for everyone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// What to play, in order.
    pub actions: Vec<Action>,
    /// The turns, the damage and the price of the traps, in thirds of a point.
    pub cost: u32,
    /// Whether the search showed that no plan is cheaper.
    pub is_optimal: bool,
}

impl Plan {
    pub(super) fn numbered(actions: &[u8], cost: u32) -> Self {
        let actions = actions.iter().map(|&action| Action::USUAL[usize::from(action)]).collect();
        Self { actions, cost, is_optimal: false }
    }

    /// The score that it promises from the start of a game, in thirds of a point.
    pub fn value_in_thirds(&self) -> i64 {
        BASE_SCORE * i64::from(POINT) - i64::from(self.cost)
    }
}

/// Why there is no plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlanError {
    /// The position was made by hand, and is not of the generator's kind.
    #[error("the border and the exits must be the usual ones, with the players on open cells")]
    Irregular,
    /// Walls part a player from its exit.
    #[error("a player cannot reach its exit")]
    NoWayOut,
}
