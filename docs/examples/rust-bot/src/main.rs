//! A PyRat bot, and a duel that says whether it is better than a built-in one.

use game_core::{Bot, BotRng};
use match_runner::{Contest, Entrant};
use pyrat_bots::GreedyEachTurn;
use pyrat_rules::{Cell, Move, Player, PyRat, Setup, View};

/// Goes to the nearest cheese, but leaves for last what a rival can reach first.
struct Realist;

impl Bot<PyRat> for Realist {
    fn choose(&mut self, view: &View, _rng: &mut BotRng) -> Move {
        let turns = |player: &Player, cheese: Cell| {
            let walk = view.routes().distance(player.destination, cheese);
            walk.map_or(u64::MAX, |walk| walk + u64::from(player.wait))
        };
        let target = view.cheese().min_by_key(|&cheese| {
            let mine = turns(view.me(), cheese);
            (view.rivals().any(|rival| turns(rival, cheese) < mine), mine)
        });
        let route = view.maze().nearest(view.me().cell, |cell| Some(cell) == target);
        route.map_or(Move::Stay, |route| view.first_move(&route))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let game = PyRat::new(Setup::current().players(2))?;
    let mine = Entrant::new("realist", || Realist);
    let rival = Entrant::new("greedy-each-turn", || GreedyEachTurn);
    // Each board is played from both seats, so a lucky start favours neither bot.
    let report = Contest::duel(&game, mine, rival).seed(1).boards(300).run()?;
    println!("{}", report.comparisons[0].verdict());
    Ok(())
}
