//! The bots that play by the five criteria, and their parameters.

use arena_cli::{Arguments, BotKind, Error};
use pacman_eval::{Algorithm, Distance, FiveCriteria, Replies, Search, Weights};
use pacman_rules::Pacman;

pub(crate) fn evaluator() -> BotKind<Pacman> {
    let about = "Scores each move by five criteria, with no look-ahead";
    let kind = BotKind::new("evaluator", about, |arguments, _| {
        let evaluator = read_criteria(arguments)?;
        Ok(arguments.entrant(move || evaluator))
    });
    with_criteria(kind, "manhattan")
}

pub(crate) fn minimax() -> BotKind<Pacman> {
    search("minimax", "Alpha-beta search against the ghosts' best replies", Algorithm::AlphaBeta)
}

pub(crate) fn expectimax() -> BotKind<Pacman> {
    search(
        "expectimax",
        "Searches for the best mean over the ghosts' replies",
        Algorithm::Expectimax,
    )
}

fn search(name: &'static str, about: &'static str, algorithm: Algorithm) -> BotKind<Pacman> {
    let kind = BotKind::new(name, about, move |arguments, _| {
        let replies = arguments.parse("replies", "closing or all", |word| match word {
            "closing" => Some(Replies::Closing),
            "all" => Some(Replies::All),
            _ => None,
        })?;
        let evaluator = read_criteria(arguments)?;
        let max = algorithm.max_depth(replies);
        let expected = format!("a whole number from 1 to {max} (a deeper search would not finish)");
        let search = arguments.parse("depth", &expected, |depth| {
            Search::new(evaluator, algorithm, replies, depth.parse().ok()?).ok()
        })?;
        Ok(arguments.entrant(move || search.clone()))
    })
    .parameter("depth", 2, "turns ahead, each a move and the ghosts' reply")
    .parameter("replies", "closing", "the ghosts' moves to weigh: closing (on Pacman) or all");
    with_criteria(kind, "maze")
}

fn with_criteria(kind: BotKind<Pacman>, distance: &str) -> BotKind<Pacman> {
    let weights = Weights::default();
    kind.parameter("distance", distance, "manhattan, or maze to mind walls and tunnels")
        .parameter("collision", weights.collision, "penalty for stepping onto a ghost")
        .parameter("flag", weights.flag, "reward for nearing a flag, or penalty")
        .parameter("escape", weights.escape, "reward for leaving the nearest ghost, or penalty")
        .parameter("danger", weights.danger, "penalty for ending next to a ghost")
        .parameter("lead", weights.lead, "reward for being nearer the flag than any ghost")
        .parameter("rival", weights.rival, "penalty for each ghost as near the flag")
        .parameter("centre", weights.centre, "penalty for each step from the centre")
}

fn read_criteria(arguments: &Arguments) -> Result<FiveCriteria, Error> {
    let distance = arguments.parse("distance", "manhattan or maze", |word| match word {
        "manhattan" => Some(Distance::Manhattan),
        "maze" => Some(Distance::Maze),
        _ => None,
    })?;
    let weight = |name| arguments.number(name, -10_000.0..=10_000.0);
    let weights = Weights {
        collision: weight("collision")?,
        flag: weight("flag")?,
        escape: weight("escape")?,
        danger: weight("danger")?,
        lead: weight("lead")?,
        rival: weight("rival")?,
        centre: weight("centre")?,
    };
    Ok(FiveCriteria::new(distance).with_weights(weights))
}
