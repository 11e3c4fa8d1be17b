//! `tune`.

use std::path::PathBuf;

use arena_cli::{OutputKind, PendingFile, check_outputs};
use arena_contest::{Error, Tuning};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::background::{self, Job};
use crate::games::{Encoded, for_game};
use crate::outputs::Results;
use crate::request::{self, Bot, Run};

#[derive(Deserialize)]
struct Request {
    bot: Bot,
    param: Vec<String>,
    journal: Option<PathBuf>,
    html: Option<PathBuf>,
    run: Run,
}

#[pyfunction]
pub(crate) fn tune_bot(request: &str, listener: &Bound<PyAny>) -> PyResult<Results> {
    let request: Request = request::parse(request)?;
    background::run(listener, move |job| for_game!(request.run.setup.game, tune(&request, job)))
}

fn tune<G: Encoded>(request: &Request, job: &Job) -> Result<Results, Error> {
    let mut tuning = Tuning::new(request.run.setup.options::<G>()?, request.bot.spec()?);
    tuning.param.clone_from(&request.param);
    tuning.journal.clone_from(&request.journal);
    tuning.run = request.run.options::<G>()?;
    check_outputs(&[request.html.as_deref(), request.journal.as_deref()], &tuning.bot.files())?;
    let file = PendingFile::if_asked(request.html.as_deref(), OutputKind::Page)?;

    let tuned = tuning.tune(&job.cancel, &|event| job.observe(event))?;
    let page = tuned.page("");
    if let Some(file) = file {
        file.commit(page.as_bytes())?;
    }
    Results::new(&tuned, Some(page))
}
