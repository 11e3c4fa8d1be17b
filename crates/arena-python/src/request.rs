//! What Python says about a game and its bots.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use arena_cli::HostArgs;
use arena_contest::{BotSpec, Console, Error, HostOptions, RunOptions};
use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use pyo3::prelude::*;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::errors::value_error;
use crate::games::Encoded;

/// A game with its options, as `arena_games._setup` writes it.
#[derive(Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: String,
    /// The game's flags, and those for outside bots.
    flags: Vec<String>,
    interpreter: PathBuf,
    /// The `arena` script that was installed with the package.
    engine: Option<PathBuf>,
}

impl Setup {
    pub(crate) fn options<G: Encoded>(&self) -> Result<G::Options, Error> {
        G::Options::from_arg_matches(&self.matches::<G>()?).map_err(Error::input)
    }

    pub(crate) fn host<G: Encoded>(&self) -> Result<HostOptions, Error> {
        let arguments = HostArgs::from_arg_matches(&self.matches::<G>()?).map_err(Error::input)?;
        let mut host = arguments.options();
        host.own_python = Some(self.interpreter.clone().into());
        host.engine.clone_from(&self.engine);
        Ok(host)
    }

    fn matches<G: Encoded>(&self) -> Result<ArgMatches, Error> {
        let command = Command::new("").no_binary_name(true).disable_help_flag(true);
        let command = HostArgs::augment_args(G::Options::augment_args(command));
        command.clone().try_get_matches_from(&self.flags).map_err(|error| explain(&command, &error))
    }
}

/// clap's complaint, in terms of keyword arguments.
fn explain(command: &Command, error: &clap::Error) -> Error {
    if error.kind() == ErrorKind::UnknownArgument {
        let keyword = |flag: &str| flag.trim_start_matches('-').replace('-', "_");
        let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
        let known = command.get_arguments().filter_map(|argument| argument.get_long());
        let known: Vec<String> = known.map(keyword).collect();
        return Error::unknown("option", &keyword(&flag), known.iter().map(String::as_str));
    }
    let text = error.to_string();
    let first_paragraph = text.split("\n\n").next().unwrap_or_default();
    Error::input(first_paragraph.trim_start_matches("error: ").trim())
}

/// One bot.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Bot {
    /// As on the command line.
    Text(String),
    Path(PathBuf),
    /// A Python object, which has been written to a file.
    Object {
        name: String,
        file: PathBuf,
    },
}

impl Bot {
    pub(crate) fn spec<G>(&self) -> Result<BotSpec<G>, Error> {
        Ok(match self {
            Self::Text(text) => text.parse()?,
            Self::Path(path) => BotSpec::at_path(path),
            Self::Object { name, file } => BotSpec::at_path(file).named(name),
        })
    }
}

/// The options that every contest has.
#[derive(Deserialize)]
pub(crate) struct Run {
    pub(crate) setup: Setup,
    games: Option<u32>,
    seed: Option<u64>,
    threads: Option<NonZeroUsize>,
    metric: Option<String>,
    against: Vec<Bot>,
    opponents: Vec<Bot>,
}

impl Run {
    pub(crate) fn options<G: Encoded>(&self) -> Result<RunOptions<G>, Error> {
        let mut run = RunOptions::default();
        run.games = self.games;
        run.seed = self.seed;
        run.threads = self.threads;
        run.metric.clone_from(&self.metric);
        run.against = specs(&self.against)?;
        run.opponents = specs(&self.opponents)?;
        run.host = self.setup.host::<G>()?;
        Ok(run)
    }
}

pub(crate) fn specs<G>(bots: &[Bot]) -> Result<Vec<BotSpec<G>>, Error> {
    bots.iter().map(Bot::spec).collect()
}

pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> PyResult<T> {
    serde_json::from_str(json).map_err(value_error)
}

/// Python's own `print` and `input`, which in a notebook are not the process's streams.
pub(crate) const CONSOLE: Console = Console {
    write: |text| {
        let write = |py: Python| {
            let out = py.import("sys")?.getattr("stdout")?;
            out.call_method1("write", (text,))?;
            out.call_method0("flush").map(drop)
        };
        let _ = Python::attach(write);
    },
    read_line: || {
        let read = |py: Python| py.import("builtins")?.call_method0("input")?.extract::<String>();
        Python::attach(read).map_or(String::new(), |line| line + "\n")
    },
};
