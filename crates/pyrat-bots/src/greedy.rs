//! Players that go to the nearest cheese. They differ in how often they look again.

use game_core::{Bot, BotRng, Thought};
use pyrat_rules::{Move, PyRat, View};

use crate::plan::{Plan, intent};

/// Plans the whole nearest-cheese order once, and follows it even after a rival has been there.
#[derive(Clone, Debug, Default)]
pub struct Greedy {
    plan: Plan,
}

impl Bot<PyRat> for Greedy {
    fn prepare(&mut self, view: &View, _rng: &mut BotRng) {
        let maze = view.maze();
        let mut wanted = vec![false; maze.width() * maze.height()];
        for cheese in view.cheese() {
            wanted[cheese.index()] = true;
        }
        let mut here = view.me().cell;
        while let Some(route) = maze.nearest(here, |cell| wanted[cell.index()]) {
            self.plan.extend(view.moves(&route));
            here = route.end();
            wanted[here.index()] = false;
        }
    }

    fn choose(&mut self, _view: &View, _rng: &mut BotRng) -> Move {
        self.plan.take()
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        self.plan.explain(view)
    }
}

/// Walks to the nearest cheese, and looks again only on arrival.
#[derive(Clone, Debug, Default)]
pub struct GreedyEachCheese {
    plan: Plan,
}

impl Bot<PyRat> for GreedyEachCheese {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Move {
        if self.plan.is_empty()
            && let Some(route) = view.route_to_nearest_cheese()
        {
            self.plan.extend(view.moves(&route));
        }
        self.plan.take()
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        self.plan.explain(view)
    }
}

/// Steps towards whichever cheese is nearest now.
#[derive(Clone, Copy, Debug, Default)]
pub struct GreedyEachTurn;

impl Bot<PyRat> for GreedyEachTurn {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Move {
        view.route_to_nearest_cheese().map_or(Move::Stay, |route| view.first_move(&route))
    }

    fn explain(&self, view: &View) -> Option<Thought> {
        intent(view, view.moves(&view.route_to_nearest_cheese()?))
    }
}
