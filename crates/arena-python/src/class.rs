//! `grade`.

use std::path::PathBuf;

use arena_contest::{Class, Error};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::background::{self, Job};
use crate::games::{Encoded, for_game};
use crate::outputs::Results;
use crate::request::{self, Run};

#[derive(Deserialize)]
struct Request {
    source: PathBuf,
    out: PathBuf,
    entry: Option<String>,
    roster: Option<PathBuf>,
    pass_mark: Option<f64>,
    run: Run,
}

#[pyfunction]
pub(crate) fn grade_class(request: &str, listener: &Bound<PyAny>) -> PyResult<Results> {
    let request: Request = request::parse(request)?;
    background::run(listener, move |job| for_game!(request.run.setup.game, grade(&request, job)))
}

fn grade<G: Encoded>(request: &Request, job: &Job) -> Result<Results, Error> {
    let mut class = Class::new(request.run.setup.options::<G>()?, &request.source, &request.out);
    class.entry.clone_from(&request.entry);
    class.roster.clone_from(&request.roster);
    class.pass_mark = request.pass_mark;
    class.run = request.run.options::<G>()?;
    let grades = class.grade(&job.cancel, &|event| job.observe(event))?;
    Results::new(&grades, Some(grades.page.clone()))
}
