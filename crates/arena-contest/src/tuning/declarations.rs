//! The parameters that each kind of bot declares.

use game_core::Game;

use crate::bots::{BotKind, BotSpec, Domain, Parameter, Source};
use crate::error::Error;
use crate::event::Observer;
use crate::java::may_be_project;
use crate::loading::{Loader, find_kind, path_of};
use crate::options::{GameOptions, Side};

/// A Python parameter declares no range. A real one may go this far.
const WIDEST: f64 = 1e9;
/// A whole one keeps its sign, and may grow this many times.
const MOST_GROWTH: i64 = 4;

pub(super) struct Declared {
    pub(super) name: String,
    /// Its value in the starting bot, if that is known.
    pub(super) start: Option<String>,
    pub(super) domain: Domain,
    /// Whether the bot refuses a value outside the domain, which is otherwise only our guess.
    pub(super) is_binding: bool,
}

pub(super) fn of<O: GameOptions>(
    bot: &BotSpec<O::Game>,
    options: &O,
    game: &O::Game,
    loader: &Loader,
    observer: Observer,
) -> Result<Vec<Declared>, Error> {
    let mut declared: Vec<Declared> = match &bot.source {
        Source::Name(_) if path_of::<O>(bot, Side::Measured).is_some_and(may_be_project) => {
            return Err(Error::input(format!(
                "{bot} is a folder or a Java project, which has no parameters: tune a built-in \
                 bot, a Python file or a command"
            )));
        }
        Source::Name(name) => of_built_in(&find_kind::<O>(name, Side::Measured)?),
        Source::Python(_) => {
            let defaults = loader.python_defaults(options, game, bot, observer)?;
            defaults.into_iter().map(|(name, default)| guessed(name, Some(&default))).collect()
        }
        Source::Command(line) => {
            placeholders(line).map(|(_, name, start)| guessed(name.to_owned(), start)).collect()
        }
        _ => return Err(Error::input(format!("{bot} has no parameters to tune"))),
    };
    for (key, value) in &bot.settings {
        if let Some(parameter) = declared.iter_mut().find(|parameter| parameter.name == *key) {
            parameter.start = Some(value.clone());
        }
    }
    Ok(declared)
}

fn of_built_in<G: Game>(kind: &BotKind<G>) -> Vec<Declared> {
    let declared = |parameter: &Parameter| Declared {
        name: parameter.name.to_owned(),
        start: Some(parameter.default.clone()),
        domain: parameter.domain.clone(),
        is_binding: true,
    };
    kind.parameters().iter().map(declared).collect()
}

/// A parameter of which only the default is known, as Python writes it.
fn guessed(name: String, default: Option<&str>) -> Declared {
    let text = default.unwrap_or_default();
    let domain = match (text.parse::<i64>(), text.parse::<f64>()) {
        (Ok(whole), _) => {
            let far = if whole == 0 { MOST_GROWTH } else { whole.saturating_mul(MOST_GROWTH) };
            Domain::Whole { low: far.min(whole.signum()), high: far.max(whole.signum()) }
        }
        (_, Ok(real)) if real.is_finite() => Domain::Real { low: -WIDEST, high: WIDEST },
        _ if ["True", "False"].contains(&text) => {
            Domain::Choice { choices: vec!["False".into(), "True".into()] }
        }
        _ => Domain::Text,
    };
    Declared {
        name,
        start: default.map(|text| text.trim_matches('\'').to_owned()),
        domain,
        is_binding: false,
    }
}

/// Each `{NAME}` or `{NAME=START}` in a command: the whole of it, the name and the start.
pub(super) fn placeholders(line: &str) -> impl Iterator<Item = (&str, &str, Option<&str>)> {
    // `${NAME}` is the shell's own.
    let openings = line.match_indices('{').filter(|&(at, _)| !line[..at].ends_with('$'));
    openings.filter_map(|(at, _)| {
        let length = line[at + 1..]
            .find(['{', '}'])
            .filter(|&length| line[at + 1 + length..].starts_with('}'))?;
        let inside = &line[at + 1..][..length];
        let (name, start) =
            inside.split_once('=').map_or((inside, None), |(name, start)| (name, Some(start)));
        let is_name = !name.is_empty()
            && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        is_name.then_some((&line[at..at + length + 2], name, start))
    })
}
