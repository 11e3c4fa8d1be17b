//! `arena_games.tsp`.

use std::num::NonZeroUsize;
use std::time::Duration;

use arena_contest::Error;
use numpy::PyReadonlyArray2;
use numpy::ndarray::Array2;
use pyo3::prelude::*;
use serde::Deserialize;
use tsp_heuristics::{Problem, Rounding, Run, Stop, auto};

use crate::errors::value_error;
use crate::{background, request};

#[derive(Deserialize)]
struct Request {
    /// What the array holds.
    kind: Kind,
    rounded: bool,
    /// The two ends of an open path, each of which may be free.
    ends: Option<[Option<usize>; 2]>,
    time: Option<f64>,
    work: Option<u64>,
    seed: u64,
    threads: NonZeroUsize,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Points,
    LatLon,
    Matrix,
}

/// The stops, the length, and whether the tour is proved to be the shortest.
#[pyfunction]
pub(crate) fn solve_tsp(
    array: PyReadonlyArray2<f64>,
    request: &str,
    listener: &Bound<PyAny>,
) -> PyResult<(Vec<usize>, f64, bool)> {
    let request: Request = request::parse(request)?;
    let time = request.time.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
    let array = array.as_array().to_owned();
    background::run(listener, move |job| {
        let problem = request.problem(array).map_err(Error::input)?;
        let mut run = Run::new().seed(request.seed).threads(request.threads).cancel_on(&job.cancel);
        if let Some(time) = time {
            run = run.time(time);
        }
        if let Some(work) = request.work {
            run = run.work(work);
        }
        let solution = auto(&problem, &run);
        Ok((solution.tour.stops().to_vec(), solution.tour.length(), solution.stop == Stop::Optimal))
    })
}

impl Request {
    fn problem(&self, array: Array2<f64>) -> Result<Problem, tsp_heuristics::Error> {
        let pairs = || array.rows().into_iter().map(|row| [row[0], row[1]]).collect::<Vec<_>>();
        let rounding = if self.rounded { Rounding::Nearest } else { Rounding::Exact };
        let problem = match self.kind {
            Kind::Points => Problem::from_points(pairs(), rounding)?,
            Kind::LatLon => Problem::from_lat_lon(pairs())?,
            Kind::Matrix => Problem::from_matrix(array.view())?,
        };
        match self.ends {
            Some([start, end]) => problem.open(start, end),
            None => Ok(problem),
        }
    }
}
