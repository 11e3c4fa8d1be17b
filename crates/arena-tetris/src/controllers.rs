//! The bots whose parameters are the weights of features.

use arena_cli::{Arguments, BotKind, Error};
use tetris_rules::{Controller, Features, Lookahead, Tetris, Weights};

const MAX_WEIGHT: f32 = 1e6;
const MEANINGS: [&str; Features::COUNT] = [
    "the row of the piece's middle",
    "rows removed times the piece's cells in them",
    "changes between filled and empty along the rows",
    "changes between filled and empty up the columns",
    "covered empty cells",
    "depths below cells shut in on both sides",
    "filled cells above a hole",
    "rows that have a hole",
    "different small steps in the skyline",
];

pub(crate) fn controller(
    name: &'static str,
    about: &'static str,
    defaults: Weights,
) -> BotKind<Tetris> {
    let kind = BotKind::new(name, about, |arguments, _| {
        let bot = Controller::new(weights(arguments)?);
        Ok(arguments.entrant(move || bot))
    });
    with_weights(kind, defaults)
}

pub(crate) fn lookahead() -> BotKind<Tetris> {
    let kind =
        BotKind::new("lookahead", "Expectimax over the unseen next piece", |arguments, _| {
            let bot = Lookahead::new(weights(arguments)?, arguments.number("moves", 1..=64)?);
            Ok(arguments.entrant(move || bot))
        });
    let kind =
        kind.parameter("moves", Lookahead::DEFAULT_MOVES, "how many of the best moves to search");
    with_weights(kind, Weights::DT10)
}

fn with_weights(kind: BotKind<Tetris>, defaults: Weights) -> BotKind<Tetris> {
    let parameters = Features::NAMES.into_iter().zip(defaults.0).zip(MEANINGS);
    parameters.fold(kind, |kind, ((name, weight), about)| kind.parameter(name, weight, about))
}

fn weights(arguments: &Arguments) -> Result<Weights, Error> {
    let mut weights = [0.0; Features::COUNT];
    for (weight, name) in weights.iter_mut().zip(Features::NAMES) {
        *weight = arguments.number(name, -MAX_WEIGHT..=MAX_WEIGHT)?;
    }
    Ok(Weights(weights))
}
