use std::fmt::Display;
use std::io;
use std::path::Path;

use match_runner::journal::{self, Problem};

/// Why a contest or a command failed, in words for its user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad arguments or bad input: exit status 2.
    #[error("{0}")]
    Input(String),
    /// Anything else: exit status 1.
    #[error("{0}")]
    Failure(String),
}

impl Error {
    /// Bad arguments or bad input.
    pub fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    /// A failure that is not the user's doing.
    pub fn failure(cause: impl Display) -> Self {
        Self::Failure(cause.to_string())
    }

    /// For `map_err`: the system would not `action` the file at `path`.
    pub(crate) fn cannot(action: &str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Input(format!("cannot {action} {}: {cause}", path.display()))
    }

    /// `given` is not a known `kind` of thing. Suggests the nearest name, and lists them all.
    pub fn unknown<'a>(kind: &str, given: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let lower = given.to_lowercase();
        let likeness = |name: &str| strsim::jaro_winkler(&lower, name);
        let advice = match known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
            None => "there are none".to_owned(),
            Some(nearest) if likeness(nearest) > 0.6 => {
                format!("did you mean '{nearest}'? (all: {})", known.join(", "))
            }
            Some(_) => format!("choose from {}", known.join(", ")),
        };
        Self::Input(format!("unknown {kind} '{given}': {advice}"))
    }
}

impl From<journal::Error> for Error {
    fn from(error: journal::Error) -> Self {
        match error.problem {
            Problem::Write(_) => Self::failure(error),
            Problem::OtherRun(_) => Self::input(format!(
                "{error}\nTo start afresh, name another file or delete this one."
            )),
            _ => Self::input(error),
        }
    }
}
