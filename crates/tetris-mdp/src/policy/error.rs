use std::io;

use super::envelope::VERSION;
use crate::Rules;

/// Why a policy file cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start with the format's name.
    #[error("it is not a policy file, but of some foreign format")]
    Foreign,
    /// It is in another version of the format.
    #[error("it is in version {0} of the format, and this program reads version {VERSION}")]
    Version(u32),
    /// Its end is missing.
    #[error("it is truncated after {found} bytes")]
    Truncated {
        /// The bytes that are there.
        found: u64,
    },
    /// It has changed since it was written.
    #[error("it has been altered or damaged: {0}")]
    Altered(&'static str),
    /// It is sound, but was solved for another game.
    #[error("it is for other rules: it has {found}, and this game has {wanted}")]
    OtherRules {
        /// The file's rules.
        found: Box<Rules>,
        /// The game's rules.
        wanted: Box<Rules>,
    },
}

impl FileError {
    pub(super) const INCONSISTENT: Self = Self::Altered("its parts do not agree");
}
