//! Built-in bots by name: `lookahead:depth=4`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use game_core::{Bot, Game};
use match_runner::Entrant;
use serde::Serialize;

use crate::{Error, FrontEnd};

/// A built-in bot, before its parameters are chosen.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct BotKind<G> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) parameters: Vec<Parameter>,
    #[serde(skip)]
    build: Build<G>,
}

type Build<G> = Box<dyn Fn(&Arguments, &G) -> Result<Entrant<G>, Error>>;

/// One setting of a built-in bot.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Parameter {
    pub(crate) name: &'static str,
    pub(crate) default: String,
    pub(crate) about: &'static str,
}

impl<G: Game> BotKind<G> {
    /// A bot with no parameters.
    pub fn plain<B: Bot<G> + Default + 'static>(name: &'static str, about: &'static str) -> Self {
        Self::new(name, about, |arguments, _| Ok(arguments.entrant(B::default)))
    }

    /// A bot that `build` makes from its arguments, once for a whole run.
    pub fn new(
        name: &'static str,
        about: &'static str,
        build: impl Fn(&Arguments, &G) -> Result<Entrant<G>, Error> + 'static,
    ) -> Self {
        Self { name, about, parameters: Vec::new(), build: Box::new(build) }
    }

    /// Adds a parameter.
    #[must_use]
    pub fn parameter(
        mut self,
        name: &'static str,
        default: impl Display,
        about: &'static str,
    ) -> Self {
        self.parameters.push(Parameter { name, default: default.to_string(), about });
        self
    }
}

/// Builds the bot that `text` names: one of `kinds`, or a file.
pub(crate) fn resolve<F: FrontEnd>(
    text: &str,
    kinds: &[BotKind<F::Game>],
    game: &F::Game,
) -> Result<Entrant<F::Game>, Error> {
    let (name, settings) = text.split_once(':').unwrap_or((text, ""));
    if let Some(kind) = kinds.iter().find(|kind| kind.name == name) {
        return build(kind, text, settings, game);
    }
    let file = as_file(text).and_then(|(path, settings)| Some((F::file_bot(path)?, settings)));
    let (kind, settings) = file.ok_or_else(|| match name {
        _ if Path::new(&format!("{name}.py")).is_file() => {
            Error::input(format!("unknown bot '{name}': did you mean '{name}.py'?"))
        }
        _ if Path::new(name).is_file() => {
            Error::input(format!("{name} is no bot: the name of a Python file must end in .py"))
        }
        _ => Error::unknown("bot", name, kinds.iter().map(|kind| kind.name)),
    })?;
    build(&kind, text, settings, game)
}

/// The path and the settings in `FILE` or `FILE:KEY=VALUE`, if `text` seems to name a file.
pub(crate) fn as_file(text: &str) -> Option<(&Path, &str)> {
    let split = text.rsplit_once(':').filter(|(_, settings)| settings.contains('='));
    let (path, settings) = split.filter(|_| !Path::new(text).exists()).unwrap_or((text, ""));
    let is_file = Path::new(path).is_file() || path.contains(['.', '/', '\\']);
    is_file.then_some((Path::new(path), settings))
}

fn build<G: Game>(
    kind: &BotKind<G>,
    text: &str,
    settings: &str,
    game: &G,
) -> Result<Entrant<G>, Error> {
    let mut given: Vec<(&str, &str)> = Vec::new();
    for setting in settings.split([',', ':']).map(str::trim).filter(|setting| !setting.is_empty()) {
        let Some((key, value)) =
            setting.split_once('=').map(|(key, value)| (key.trim(), value.trim()))
        else {
            return Err(Error::input(format!("in '{text}', write '{setting}' as NAME=VALUE")));
        };
        let known = kind.parameters.iter().map(|parameter| parameter.name);
        if !known.clone().any(|known| known == key) {
            return Err(Error::unknown(&format!("{} parameter", kind.name), key, known));
        }
        if given.iter().any(|&(earlier, _)| earlier == key) {
            return Err(Error::input(format!("in '{text}', {key} is given twice")));
        }
        given.push((key, value));
    }
    (kind.build)(&Arguments { text, given, parameters: &kind.parameters }, game)
}

/// A built-in bot's parameters, as the user set them or by default.
pub struct Arguments<'a> {
    text: &'a str,
    given: Vec<(&'a str, &'a str)>,
    parameters: &'a [Parameter],
}

impl Arguments<'_> {
    /// An entrant under the name that the user typed.
    pub fn entrant<G: Game, B: Bot<G> + 'static>(
        &self,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Entrant<G> {
        Entrant::new(self.text, make)
    }

    /// A numeric parameter.
    ///
    /// # Errors
    /// If it is not a number of this type within `range`.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        name: &str,
        range: RangeInclusive<T>,
    ) -> Result<T, Error> {
        let whole = if "0.5".parse::<T>().is_ok() { "" } else { "whole " };
        let expected = format!("a {whole}number from {} to {}", range.start(), range.end());
        self.parse(name, &expected, |value| {
            value.parse().ok().filter(|number| range.contains(number))
        })
    }

    /// A parameter that `parse` reads. `expected` completes the sentence "it must be ...".
    ///
    /// # Errors
    /// If `parse` gives nothing.
    pub fn parse<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, Error> {
        let given = self.given.iter().copied();
        let defaults =
            self.parameters.iter().map(|parameter| (parameter.name, parameter.default.as_str()));
        let value =
            given.chain(defaults).find(|&(key, _)| key == name).map_or("", |(_, value)| value);
        let refuse = || {
            Error::input(format!("in '{}', {name} must be {expected}, not '{value}'", self.text))
        };
        parse(value).ok_or_else(refuse)
    }
}
