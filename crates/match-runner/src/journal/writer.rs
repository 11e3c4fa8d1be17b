use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use game_core::Record;
use serde::Serialize;

use super::line::{ExtensionLine, GameLine, HeaderLine};
use super::lock::lock;
use super::reader::{Entry, LineEnd, Reader};
use super::wording::difference;
use super::{Error, Header, Problem, Sources};
use crate::ledger::is_moderate;
use crate::{Ledger, LineCheck};

/// A killed process loses nothing that it wrote, but a power cut loses what is not yet synced.
const SYNC_INTERVAL: Duration = Duration::from_secs(5);

/// A journal open for writing. No other can be opened on its file until it is dropped.
pub struct Journal {
    file: File,
    path: PathBuf,
    /// Where the last whole line ends.
    length: u64,
    /// Whether part of a line may lie beyond that.
    is_torn: bool,
    buffer: Vec<u8>,
    synced: Instant,
    /// What its lines say of the bots' files.
    sources: Sources,
}

impl Journal {
    /// Starts or resumes the journal of a run, and gives the results that it already holds.
    ///
    /// The run may have more boards than before, which extends the journal, or fewer, which leaves
    /// the later results in the file and out of the ledger.
    ///
    /// # Errors
    /// If the file is in use, damaged, another run's or no journal at all, in which cases it is
    /// left as it was; or if it cannot be written.
    pub fn open(path: &Path, header: &Header) -> Result<(Self, Ledger), Error> {
        Self::resume(path, header).map_err(|problem| problem.at(path))
    }

    fn resume(path: &Path, header: &Header) -> Result<(Self, Ledger), Problem> {
        let mut ledger = Ledger::new(header.schedule.clone())
            .map_err(|error| Problem::Write(io::Error::other(error)))?;
        let file = lock(path)?;
        let (found, sources) = match Reader::new(&file) {
            Ok((mut reader, stored)) => {
                let found = load_results(&mut reader, &stored, header, &mut ledger)?;
                (Some(found), reader.sources)
            }
            Err(Problem::Empty) => (None, header.sources.clone().unwrap_or_default()),
            Err(problem) => return Err(problem),
        };
        let end = found.map(|found| found.end).unwrap_or_default();
        let mut journal = Self {
            file,
            path: path.into(),
            length: end.offset,
            is_torn: true,
            buffer: Vec::new(),
            synced: Instant::now(),
            sources,
        };
        if end.lacks_newline {
            journal.buffer.push(b'\n');
        }
        let boards = header.schedule.boards;
        let written = match found {
            None => journal.write(&HeaderLine::new(header)),
            Some(found) if found.boards < boards => journal.write(&ExtensionLine { boards }),
            Some(_) => journal.flush(),
        };
        written.map_err(Problem::Write)?;
        Ok((journal, ledger))
    }

    /// Adds the result of a game. What its bots printed is not kept.
    ///
    /// # Errors
    /// If the disk is full, or a figure is one that [`Ledger::add`] refuses. The journal then stays
    /// as it was.
    pub fn append(&mut self, number: u64, record: &Record) -> Result<(), Error> {
        self.append_with_sources(number, record, &Sources::default())
    }

    /// As [`append`](Self::append), and keeps whatever is new in `sources` on the same line.
    ///
    /// # Errors
    /// As [`append`](Self::append).
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn append_with_sources(
        &mut self,
        number: u64,
        record: &Record,
        sources: &Sources,
    ) -> Result<(), Error> {
        let line = GameLine::new(number, record, sources.without(&self.sources));
        let written = if is_moderate(record) {
            self.write(&line)
        } else {
            Err(io::Error::other(crate::Error::Immoderate(number)))
        };
        written.map_err(|error| Problem::Write(error).at(&self.path))?;
        self.sources.add(&line.sources);
        if self.synced.elapsed() < SYNC_INTERVAL { Ok(()) } else { self.sync() }
    }

    /// Waits until the disk has every result.
    ///
    /// # Errors
    /// If it cannot take them, which a network drive may only say now.
    pub fn sync(&mut self) -> Result<(), Error> {
        let synced = self.file.sync_data();
        self.synced = Instant::now();
        synced.map_err(|error| Problem::Write(error).at(&self.path))
    }

    fn write(&mut self, object: &impl Serialize) -> io::Result<()> {
        self.buffer.extend(LineCheck::default().seal(object)?.bytes().chain([b'\n']));
        let written = self.flush();
        self.buffer.clear();
        written
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_torn {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::Start(self.length))?;
        }
        self.is_torn = true;
        // If the half-written line cannot be taken back either, readers pass over it.
        self.file.write_all(&self.buffer).inspect_err(|_| drop(self.file.set_len(self.length)))?;
        self.is_torn = false;
        self.length += self.buffer.len() as u64;
        self.buffer.clear();
        Ok(())
    }
}

/// How far a journal that is resumed had come.
#[derive(Clone, Copy)]
struct Extent {
    /// Where its results end.
    end: LineEnd,
    /// How many boards it is for.
    boards: u32,
}

/// Enters the stored results in the ledger, if they are of the `wanted` run.
fn load_results(
    reader: &mut Reader,
    stored: &Header,
    wanted: &Header,
    ledger: &mut Ledger,
) -> Result<Extent, Problem> {
    let mut differences = stored.differences(wanted);
    if stored.shard != wanted.shard {
        differences.push(difference("shard", &stored.shard.to_string(), &wanted.shard.to_string()));
    }
    if !differences.is_empty() {
        return Err(Problem::OtherRun(differences));
    }
    if reader.is_utf16 {
        return Err(Problem::Utf16);
    }
    let mut boards = stored.schedule.boards;
    while let Some(entry) = reader.next()? {
        match entry {
            Entry::Boards(more) => boards = boards.max(more),
            Entry::Game(number, _) if number >= ledger.plan.games() => {}
            Entry::Game(number, record) => {
                ledger.add(number, &record).map_err(|error| reader.damaged(error))?;
            }
        }
    }
    let changes = wanted.sources.as_ref().map(|now| reader.sources.differences(now));
    if let Some(changes) = changes.filter(|changes| !changes.is_empty()) {
        return Err(Problem::OtherRun(changes));
    }
    Ok(Extent { end: reader.intact_end, boards })
}
