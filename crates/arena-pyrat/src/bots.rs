use std::time::Duration;

use arena_cli::{Arguments, BotKind, Error};
use game_core::Bot;
use pyrat_bots::{
    Backtrack, Budget, Cautious, Champion, Clusters, Density, Forecaster, Greedy, GreedyEachCheese,
    GreedyEachTurn, HeuristicGreedy, ImprovedRandom, Lookahead, Mcts, Neighbourhood, Planner,
    Racer, Random, Salesman,
};
use pyrat_rules::PyRat;

pub(crate) fn all() -> Vec<BotKind<PyRat>> {
    vec![
        BotKind::plain::<Random>("random", "Any of the four directions, wall or not"),
        BotKind::plain::<ImprovedRandom>(
            "improved-random",
            "A random unvisited neighbour, else any direction",
        ),
        BotKind::plain::<Backtrack>(
            "backtrack",
            "A random unvisited neighbour, else back the way it came",
        ),
        BotKind::plain::<Greedy>("greedy", "Plans the nearest-cheese order once"),
        BotKind::plain::<GreedyEachCheese>(
            "greedy-each-cheese",
            "The nearest cheese, chosen again on arrival",
        ),
        BotKind::plain::<GreedyEachTurn>(
            "greedy-each-turn",
            "The nearest cheese, chosen again each turn",
        ),
        BotKind::new("lookahead", "The cheese that begins the shortest tour", |arguments, _| {
            let depth = arguments.number("depth", 1..=8)?;
            Ok(arguments.entrant(move || HeuristicGreedy::new(Lookahead { depth })))
        })
        .parameter("depth", 3, "pieces in the tour, up to 8"),
        BotKind::new(
            "density",
            "The cheese with most cheese around it, for the walk",
            |arguments, _| {
                let radius = arguments.number("radius", 1..=1000)?;
                Ok(arguments.entrant(move || HeuristicGreedy::new(Density { radius })))
            },
        )
        .parameter("radius", 5, "turns away at which a piece counts for half"),
        salesman("two-opt", "The nearest-cheese order, improved by 2-opt", |_| Ok(Planner::TwoOpt)),
        salesman(
            "local-search",
            "The nearest-cheese order, then its best neighbours",
            |arguments| {
                let choices = [
                    ("swap", Neighbourhood::Swap),
                    ("reverse", Neighbourhood::Reverse),
                    ("relocate", Neighbourhood::Relocate),
                ];
                choice(arguments, "neighbourhood", choices).map(Planner::LocalSearch)
            },
        )
        .parameter("neighbourhood", "swap", "swap, reverse or relocate"),
        salesman("annealing", "The nearest-cheese order, annealed", |_| Ok(Planner::Annealing)),
        salesman("exact", "A shortest walk through all the cheese", |arguments| {
            let choices = [
                ("exhaustive", Planner::Exhaustive),
                ("branch-and-bound", Planner::BranchAndBound),
                ("held-karp", Planner::HeldKarp),
            ];
            choice(arguments, "solver", choices)
        })
        .parameter(
            "solver",
            "branch-and-bound",
            "exhaustive, branch-and-bound or held-karp",
        ),
        BotKind::plain::<Cautious>(
            "cautious",
            "The nearest cheese that its rival is not closer to",
        ),
        BotKind::plain::<Clusters>("clusters", "The cluster with most pieces for the walk"),
        BotKind::plain::<Racer>("racer", "Its rival's target, if it can get there first"),
        BotKind::plain::<Forecaster>(
            "forecaster",
            "The cheese that ends best against a greedy rival",
        ),
        searcher("mcts", "A tree search over both players' next pieces", Mcts::new),
        searcher("champion", "Learns its rival's habits, and plans against them", Champion::new),
    ]
}

/// A bot that thinks for a number of simulated games, or by the clock.
fn searcher<B: Bot<PyRat> + 'static>(
    name: &'static str,
    about: &'static str,
    make: fn(Budget) -> B,
) -> BotKind<PyRat> {
    BotKind::new(name, about, move |arguments, _| {
        let work = arguments.number("work", 1..=100_000_000)?;
        let budget = match arguments.number("ms", 0..=60_000)? {
            0 => Budget::Work(work),
            ms => Budget::Time(Duration::from_millis(ms)),
        };
        Ok(arguments.entrant(move || make(budget)))
    })
    .parameter("work", Budget::DEFAULT_WORK, "simulated games a move, at most")
    .parameter("ms", 0, "milliseconds a move, in place of work; 0 for no clock")
}

/// A bot that plans a whole tour, and is refused if the game has too much cheese for that.
fn salesman(
    name: &'static str,
    about: &'static str,
    planner: fn(&Arguments) -> Result<Planner, Error>,
) -> BotKind<PyRat> {
    BotKind::new(name, about, move |arguments, game: &PyRat| {
        let planner = planner(arguments)?;
        // Every board has as much cheese, but some seeds make no board.
        let board = (0..20_u64).find_map(|seed| game.board(seed).ok());
        let (cheese, reach) = (board.map_or(0, |board| board.cheese().len()), planner.reach());
        if cheese > reach {
            let (with, advice) = match planner {
                Planner::Exhaustive | Planner::HeldKarp => {
                    (" with this solver", "less --cheese, or exact:solver=branch-and-bound")
                }
                Planner::BranchAndBound => ("", "less --cheese, or annealing"),
                _ => ("", "less --cheese, or greedy"),
            };
            return Err(Error::input(format!(
                "{name}{with} takes at most {reach} pieces of cheese, not {cheese}; try {advice}"
            )));
        }
        Ok(arguments.entrant(move || Salesman::new(planner)))
    })
}

fn choice<T>(arguments: &Arguments, name: &str, choices: [(&str, T); 3]) -> Result<T, Error> {
    let expected = format!("{}, {} or {}", choices[0].0, choices[1].0, choices[2].0);
    arguments.parse(name, &expected, |given| {
        choices.into_iter().find_map(|(word, value)| (word == given).then_some(value))
    })
}
