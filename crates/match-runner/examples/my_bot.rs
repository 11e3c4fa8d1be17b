//! A PyRat bot of your own, and an honest answer to "is it better?".

use game_core::{Bot, BotRng};
use match_runner::{Contest, Entrant};
use pyrat_bots::GreedyEachTurn;
use pyrat_rules::{Cell, Move, PyRat, Setup, View};

/// Goes to the nearest cheese that no rival can reach sooner, or else just to the nearest.
struct Realist;

impl Bot<PyRat> for Realist {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Move {
        let here = view.me().cell;
        let turns = |from, to| view.routes().distance(from, to).unwrap_or(u64::MAX);
        let winnable = |cell: Cell| {
            view.state().has_cheese(cell)
                && view.rivals().all(|rival| turns(here, cell) <= turns(rival.destination, cell))
        };
        let route = view.maze().nearest(here, winnable).or_else(|| view.route_to_nearest_cheese());
        route.map_or(Move::Stay, |route| view.first_move(&route))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = PyRat::new(Setup::current().players(2))?;
    let mine = Entrant::new("realist", || Realist);
    let rival = Entrant::new("greedy-each-turn", || GreedyEachTurn);
    let report = Contest::duel(&game, mine, rival).boards(500).run()?;
    println!("{}", report.comparisons[0].verdict());
    Ok(())
}
