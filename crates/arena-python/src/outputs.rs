//! Results and replays, and the files that a series writes.

use std::fmt::Display;
use std::path::PathBuf;

use arena_cli::{OutputKind, PendingFile, check_outputs};
use arena_contest::Error;
use pyo3::prelude::*;
use replay_view::page;
use serde::{Deserialize, Serialize};

use crate::errors::exception;

/// What a contest found, in each of its forms.
#[pyclass(frozen, get_all)]
pub(crate) struct Results {
    text: String,
    json: String,
    page: Option<String>,
}

impl Results {
    pub(crate) fn new(
        found: &(impl Display + Serialize),
        page: Option<String>,
    ) -> Result<Self, Error> {
        let json = serde_json::to_string(found).map_err(Error::failure)?;
        Ok(Self { text: found.to_string(), json, page })
    }
}

/// One recorded game.
#[pyclass(frozen)]
pub(crate) struct Replay(pub(crate) replay_view::Replay);

#[pymethods]
impl Replay {
    fn page(&self, py: Python) -> String {
        py.detach(|| page::replay(&self.0))
    }

    fn advice(&self) -> Option<String> {
        self.0.advice_text()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        let file = PendingFile::output(&path, OutputKind::Replay).map_err(exception)?;
        file.commit(self.0.to_string().as_bytes()).map_err(exception)
    }
}

/// The paths that the caller gave.
#[derive(Deserialize)]
pub(crate) struct Outputs {
    html: Option<PathBuf>,
    csv: Option<PathBuf>,
    ranking_csv: Option<PathBuf>,
    replay: Option<PathBuf>,
}

/// The same files, opened before the games so that a wrong path is reported at once.
pub(crate) struct OpenOutputs([Option<PendingFile>; 4]);

impl Outputs {
    pub(crate) fn open(&self, inputs: &[PathBuf]) -> Result<OpenOutputs, Error> {
        let paths = [&self.html, &self.csv, &self.ranking_csv, &self.replay].map(Option::as_deref);
        check_outputs(&paths, inputs)?;
        let [html, csv, ranking_csv, replay] = paths;
        Ok(OpenOutputs([
            PendingFile::if_asked(html, OutputKind::Page)?,
            PendingFile::if_asked(csv, OutputKind::Games)?,
            PendingFile::if_asked(ranking_csv, OutputKind::Ranking)?,
            PendingFile::if_asked(replay, OutputKind::Replay)?,
        ]))
    }
}

impl OpenOutputs {
    pub(crate) fn store(
        self,
        results: &arena_contest::Results,
        replay: Option<&replay_view::Replay>,
    ) -> Result<(), Error> {
        let [html, csv, ranking_csv, replay_file] = self.0;
        if let Some(mut file) = csv {
            results.write_games_csv(&mut file).map_err(Error::failure)?;
            file.commit(&[])?;
        }
        store(html, || replay.map(page::replay).or_else(|| results.page("", "")))?;
        store(ranking_csv, || results.ranking_csv())?;
        store(replay_file, || replay.map(ToString::to_string))
    }
}

fn store(
    file: Option<PendingFile>,
    contents: impl FnOnce() -> Option<String>,
) -> Result<(), Error> {
    let Some(file) = file else { return Ok(()) };
    contents().map_or(Ok(()), |text| file.commit(text.as_bytes()))
}
