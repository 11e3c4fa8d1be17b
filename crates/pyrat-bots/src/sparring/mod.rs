//! Sparring partners in the styles that students enter in tournaments. The champion has no model of
//! any of them.

mod styles;

use std::marker::PhantomData;

use game_core::{Bot, BotRng, Thought};
use pyrat_rules::{Cell, Move, Player, PyRat, RouteCache, View};

use crate::plan::Plan;

/// Goes to the nearest cheese that its rival is not closer to.
pub type Cautious = Sparring<styles::Cautious>;
/// Goes to the cluster of cheese with most pieces for the walk.
pub type Clusters = Sparring<styles::Clusters>;
/// Takes the cheese that its rival is going for, whenever it can get there first.
pub type Racer = Sparring<styles::Racer>;
/// Tries its nearest pieces against an imagined greedy rival, and goes to the one that ends best.
pub type Forecaster = Sparring<styles::Forecaster>;

/// A way to choose the next piece in a race.
pub trait Style {
    /// The piece to go for.
    fn target(race: &Race) -> Option<Cell>;
}

/// A player that chooses in the style `S`, and again whenever anybody eats.
#[derive(Clone, Debug, Default)]
pub struct Sparring<S> {
    plan: Plan,
    /// How much cheese was left when the plan was made.
    planned_for: usize,
    style: PhantomData<S>,
}

impl<S: Style> Bot<PyRat> for Sparring<S> {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Move {
        if self.planned_for != view.state().cheese_left() {
            self.planned_for = view.state().cheese_left();
            let table = view.routes().table(view.me().cell);
            let route = S::target(&Race::new(view)).and_then(|target| table.route_to(target));
            self.plan.clear();
            self.plan.extend(route.iter().flat_map(|route| view.moves(route)));
        }
        self.plan.take()
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        self.plan.explain(view)
    }
}

/// A player who will be free to move from `cell` at `time`.
#[derive(Clone, Copy)]
struct Runner {
    cell: Cell,
    time: u64,
}

/// The cheese that a player can reach, and its nearest rival.
#[derive(Clone)]
pub struct Race<'a> {
    routes: &'a RouteCache,
    cheese: Vec<Cell>,
    me: Runner,
    rival: Option<Runner>,
}

impl<'a> Race<'a> {
    fn new(view: &View<'a>) -> Self {
        let runner =
            |player: &Player| Runner { cell: player.destination, time: player.wait.into() };
        let table = view.routes().table(view.me().cell);
        let nearest =
            view.rivals().min_by_key(|rival| table.distance(rival.destination).unwrap_or(u64::MAX));
        let cheese = view.cheese().filter(|&cell| table.distance(cell).is_some()).collect();
        Self { routes: view.routes(), cheese, me: runner(view.me()), rival: nearest.map(runner) }
    }

    /// When `runner` can be at `cell`; very late if never.
    fn arrival(&self, runner: Runner, cell: Cell) -> u64 {
        self.routes.distance(runner.cell, cell).map_or(u64::MAX, |turns| runner.time + turns)
    }

    fn nearest(&self, runner: Runner) -> Option<Cell> {
        let table = self.routes.table(runner.cell);
        self.cheese
            .iter()
            .filter_map(|&cell| Some((table.distance(cell)?, cell)))
            .min()
            .map(|(_, cell)| cell)
    }

    fn is_lost(&self, cell: Cell) -> bool {
        self.rival.is_some_and(|rival| self.arrival(rival, cell) < self.arrival(self.me, cell))
    }
}
