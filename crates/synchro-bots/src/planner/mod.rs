//! The honest planner: it searches for the cheapest way out, and again when a hazard spoils it.

mod astar;
pub(crate) mod beam;
pub(crate) mod dungeon;
mod plan;
mod search;
pub(crate) mod trios;
mod uniform_cost;

use game_core::{Bot, BotRng, Thought};
use synchro_rules::{Action, EXITS, Event, Position, Synchro, View, coordinates};

use dungeon::POINT;
pub use plan::{Plan, PlanError, TrapPrice};
pub use search::Search;
pub(crate) use search::escort;
pub use uniform_cost::uniform_cost;

/// Follows the plan of a [`Search`]. It knows only what the contest shows an AI.
///
/// It gives up on a position that has no plan, which the generator never makes.
#[derive(Clone, Debug, Default)]
pub struct Planner {
    search: Search,
    /// What was left of the plan at the last choice, that action included, and the position then.
    last: Option<(Plan, Position)>,
}

impl Planner {
    /// A planner that searches with these settings.
    pub const fn new(search: Search) -> Self {
        Self { search, last: None }
    }

    /// The rest of the plan, unless it has become dearer. A new hazard makes no other plan cheaper,
    /// so one that this plan never meets calls for no search.
    fn carry_on(&mut self, view: &View<'_>) -> Option<Plan> {
        let (mut plan, mut expected) = self.last.take()?;
        let price = self.search.trap_price;
        plan.cost -= price.charge(&mut expected, plan.actions.remove(0));
        let holds = !view.events.contains(&Event::NewGame)
            && price.cost(*view.position, &plan.actions) == Some(plan.cost);
        holds.then_some(plan)
    }
}

impl Bot<Synchro> for Planner {
    fn choose(&mut self, view: &View<'_>, _rng: &mut BotRng) -> Action {
        let plan = self.carry_on(view).or_else(|| self.search.plan(view.position).ok());
        let Some(plan) = plan.filter(|plan| !plan.actions.is_empty()) else { return Action::Quit };
        let action = plan.actions[0];
        self.last = Some((plan, *view.position));
        action
    }

    /// The route is that of the next player to leave.
    fn explain(&self, _view: &View<'_>) -> Option<Thought> {
        let (plan, start) = self.last.as_ref()?;
        let letters: String = (plan.actions.iter())
            .filter_map(|action| action.to_string().to_uppercase().chars().next())
            .collect();
        let quality = if plan.is_optimal { "cheapest plan" } else { "best plan within the budget" };
        let cost = f64::from(plan.cost) / f64::from(POINT);
        let note = format!("{quality}, {cost:.1} points to go: {letters}");
        Some(Thought::default().note(note).route(next_way_out(*start, &plan.actions)))
    }
}

fn next_way_out(mut position: Position, actions: &[Action]) -> Vec<(usize, usize)> {
    let mut routes = position.players.map(Vec::from_iter);
    for &action in actions {
        position.play(action);
        for (player, route) in routes.iter_mut().enumerate().filter(|(_, route)| !route.is_empty())
        {
            route.push(position.players[player].unwrap_or(EXITS[player]));
            if position.players[player].is_none() {
                route.dedup();
                return route.iter().map(|&cell| coordinates(cell)).collect();
            }
        }
    }
    Vec::new()
}
