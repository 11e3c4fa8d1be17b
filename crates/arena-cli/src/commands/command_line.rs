//! Writing commands that a user can paste into a shell.

use std::ffi::{OsStr, OsString};
use std::ops::Deref;
use std::path::PathBuf;

use arena_contest::shell::{looks_like_a_flag, quote, quoted};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::invocation::program_arguments;

/// Options that remember how the user gave them.
pub(crate) struct Given<T> {
    options: T,
    /// Each flag, with its value if it takes one.
    flags: Vec<(String, Option<OsString>)>,
}

impl<T> Given<T> {
    /// Each flag that was given, with its values.
    pub(crate) fn by_flag(&self) -> Vec<(String, String)> {
        let mut flags = Vec::new();
        for uses in self.flags.chunk_by(|a, b| a.0 == b.0) {
            let values = uses.iter().map(|(_, value)| value.clone().unwrap_or("on".into()));
            let values: Vec<OsString> = values.collect();
            flags.push((uses[0].0.clone(), quoted(&values).trim().to_owned()));
        }
        flags
    }

    /// The options as arguments. Of an option that lists the `opponents`, only the first is kept.
    pub(crate) fn words(&self, opponents: &[String]) -> Vec<OsString> {
        let mut words = Vec::new();
        for uses in self.flags.chunk_by(|a, b| a.0 == b.0) {
            let values = uses.iter().map(|(_, value)| value.as_ref()?.to_str());
            let lists_opponents = values.eq(opponents.iter().map(|name| Some(name.as_str())));
            for (flag, value) in if lists_opponents { &uses[..1] } else { uses } {
                match value {
                    Some(value) if looks_like_a_flag(value) => {
                        words.push([flag.as_ref(), value.as_os_str()].join(OsStr::new("=")));
                    }
                    _ => words.extend([flag.into()].into_iter().chain(value.clone())),
                }
            }
        }
        words
    }
}

impl<T> Deref for Given<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.options
    }
}

impl<T: Args> FromArgMatches for Given<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Vec::new();
        for arg in T::augment_args(Command::new("")).get_arguments() {
            let id = arg.get_id().as_str();
            let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
            let Some(long) = arg.get_long().filter(|_| is_given) else { continue };
            for value in matches.get_raw(id).into_iter().flatten() {
                let value = arg.get_action().takes_values().then(|| value.to_owned());
                flags.push((format!("--{long}"), value));
            }
        }
        Ok(Self { options: T::from_arg_matches(matches)?, flags })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

impl<T: Args> Args for Given<T> {
    fn augment_args(command: Command) -> Command {
        T::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        T::augment_args_for_update(command)
    }
}

/// The command that is running, made repeatable with the seed if one was drawn.
pub fn command_line(drawn_seed: Option<u64>) -> String {
    program() + &quoted(&arguments(drawn_seed))
}

/// The arguments of [`command_line`].
pub(crate) fn arguments(drawn_seed: Option<u64>) -> Vec<OsString> {
    let mut words: Vec<OsString> = program_arguments().into_iter().skip(1).collect();
    if let Some(seed) = drawn_seed {
        let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
        words.splice(end..end, ["--seed".into(), seed.to_string().into()]);
    }
    words
}

/// The name under which this program was started, without its folder.
pub(crate) fn program() -> String {
    let path = PathBuf::from(program_arguments().into_iter().next().unwrap_or_default());
    let name = if cfg!(windows) { path.file_stem() } else { path.file_name() };
    quote(name.unwrap_or("arena".as_ref()))
}

/// Whether this game's commands are the program's own, as in `trails play`, and do not follow the
/// game's name, as in `arena pyrat play`. The running command must be one of them.
pub(crate) fn is_top_level(game: &str) -> bool {
    program_arguments()
        .into_iter()
        .skip(1)
        .find(|word| word != "help")
        .is_none_or(|word| word != game)
}

/// What a user types before one of a game's commands.
pub(crate) fn game_command(game: &str, is_top_level: bool) -> String {
    if is_top_level { program() } else { program() + &quoted(&[game.into()]) }
}
