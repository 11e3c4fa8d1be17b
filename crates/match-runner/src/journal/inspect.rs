//! What a run needs to know of its journal before it opens it for writing.

use std::path::Path;

use super::reader::Reader;
use super::{Error, Header, Problem, Sources};

impl Header {
    /// The header of the journal at `path`; `None` if none has been started there.
    ///
    /// # Errors
    /// If the file cannot be read, or is not a journal.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        if !path.is_file() {
            return Ok(None);
        }
        match Reader::open(path) {
            Ok((_, header)) => Ok(Some(header)),
            Err(Problem::Empty) => Ok(None),
            Err(problem) => Err(problem.at(path)),
        }
    }
}

impl Sources {
    /// All that the journal at `path` says of files; nothing if none has been started there.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is not a journal.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn of_journal(path: &Path) -> Result<Self, Error> {
        if !path.is_file() {
            return Ok(Self::default());
        }
        let mut reader = match Reader::open(path) {
            Ok((reader, _)) => reader,
            Err(Problem::Empty) => return Ok(Self::default()),
            Err(problem) => return Err(problem.at(path)),
        };
        while reader.next().map_err(|problem| problem.at(path))?.is_some() {}
        Ok(reader.sources)
    }
}
