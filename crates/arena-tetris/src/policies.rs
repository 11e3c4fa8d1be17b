//! The bots that play a policy: `simplified`, `exact`, and any policy file or table.

use std::fs::File;
use std::path::Path;

use arena_contest::{Arguments, BotKind, Entrant, Error, Observer, Parameter};
use tetris_mdp::simplified::Style;
use tetris_mdp::{FileError, Policy, exact, simplified};
use tetris_rules::Tetris;

use crate::recipe::{DEFAULT_DISCOUNT, Recipe};
use crate::{cache, table};

const STYLES: [(&str, Style); 3] = [
    ("original", Style::Original),
    ("fresh-mark", Style::FreshMark),
    ("lookahead", Style::Lookahead),
];

pub(crate) fn simplified() -> BotKind<Tetris> {
    let about = "The course's simplified MDP, solved on first use";
    let kind = BotKind::new("simplified", about, |arguments, game| {
        let discount = arguments.get("discount")?;
        let style = arguments.choice("style", &STYLES)?;
        let policy = cache::policy(Recipe::Simplified { discount }, game, arguments.observer())?;
        entrant(arguments, policy, style, 0)
    });
    with_style(kind.with(Parameter::real(
        "discount",
        DEFAULT_DISCOUNT,
        0.0..=1.0,
        "the worth of a line one piece later",
    )))
}

pub(crate) fn exact() -> BotKind<Tetris> {
    let about = "Optimal play on a small board, solved on first use";
    let kind = BotKind::new("exact", about, |arguments, game| {
        let max_holes =
            arguments.parse("max-holes", "a whole number or any", |word| match word {
                "any" => Some(None),
                number => number.parse().ok().map(Some),
            })?;
        let depth = arguments.get("depth")?;
        let policy = cache::policy(Recipe::Exact { max_holes }, game, arguments.observer())?;
        entrant(arguments, policy, Style::Original, depth)
    });
    with_depth(kind.parameter("max-holes", "any", "the most holes on a solved board; try 4 on 6x6"))
}

/// The expected lines of perfect play. The solution is cached, as that of the bot `exact` is.
///
/// # Errors
/// If the board is too large to solve.
#[doc(hidden)] // For the Python package, and no part of our interface.
pub fn optimum(game: &Tetris, observer: Observer) -> Result<f64, Error> {
    match cache::policy(Recipe::Exact { max_holes: None }, game, observer)? {
        Policy::Exact(solution) => Ok(solution.value()),
        _ => Err(Error::failure("the solver gave another model's policy")),
    }
}

pub(crate) fn file(path: &Path) -> BotKind<Tetris> {
    let path = path.to_owned();
    with_depth(with_style(BotKind::new("policy file", "", move |arguments, game| {
        let style = arguments.choice("style", &STYLES)?;
        let depth = arguments.get("depth")?;
        let file = File::open(&path).map_err(FileError::from);
        let policy = file.and_then(|file| Policy::read_for(file, game));
        if let Err(FileError::Foreign) = policy {
            let table = table::read(&path, game)?;
            if style != Style::Original {
                return Err(Error::input("a table of actions has no other style than original"));
            }
            return Ok(arguments.entrant(move || table.clone()));
        }
        let policy = policy
            .map_err(|error| Error::input(format!("cannot use {}: {error}", path.display())))?;
        entrant(arguments, policy, style, depth)
    })))
}

fn entrant(
    arguments: &Arguments,
    policy: Policy,
    style: Style,
    depth: u32,
) -> Result<Entrant<Tetris>, Error> {
    Ok(match policy {
        Policy::Simplified(solution) => {
            arguments.entrant(move || simplified::Player::new(solution.clone(), style))
        }
        Policy::Exact(solution) => {
            arguments.entrant(move || exact::Player::new(solution.clone()).depth(depth))
        }
        _ => return Err(Error::input("this program has no player for that policy's model")),
    })
}

fn with_style(kind: BotKind<Tetris>) -> BotKind<Tetris> {
    kind.with(Parameter::choice("style", "original", &STYLES, "the later ones are stronger"))
}

fn with_depth(kind: BotKind<Tetris>) -> BotKind<Tetris> {
    let about = "pieces to search ahead from a board past max-holes";
    kind.with(Parameter::whole("depth", exact::Player::DEFAULT_DEPTH, 0..=4, about))
}
