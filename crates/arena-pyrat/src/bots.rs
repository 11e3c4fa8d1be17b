use arena_cli::BotKind;
use pyrat_bots::{
    Backtrack, Density, Greedy, GreedyEachCheese, GreedyEachTurn, HeuristicGreedy, ImprovedRandom,
    Lookahead, Random,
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
    ]
}
