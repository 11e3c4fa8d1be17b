use std::io;

/// Why a bot cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Its program could not be started.
    #[error("cannot start {program}: {cause}")]
    Start {
        /// The program.
        program: String,
        /// The system's reason.
        cause: io::Error,
    },
    /// It started, but did not get as far as answering `hello`.
    #[error("{0}")]
    Load(String),
    /// The Python file loads, but holds no player.
    #[error("{0}")]
    NoPlayer(String),
}
