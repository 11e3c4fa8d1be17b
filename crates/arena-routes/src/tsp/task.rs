//! What the solvers are given: a problem in which every pair has a road, or a network.

use std::time::Duration;

use tsp_heuristics::{Error, Network, Problem, Rounding, Run};
use tsplib_io::Metric;

use super::cities::{Geometry, Road, flat};

/// Up to this many cities, a distance that is slow to compute is kept in a matrix.
const MATRIX_CITIES: usize = 3000;
/// Roughly what it takes to fill one entry of that matrix.
const SECONDS_AN_ENTRY: f64 = 1e-7;

pub(super) enum Task {
    Complete(Problem),
    Sparse(Network),
}

impl Task {
    /// The closed tour, with no fixed edge, set up in a small part of `time`.
    pub(super) fn new(geometry: &Geometry, time: Option<Duration>) -> Result<Self, Error> {
        let problem = match geometry {
            Geometry::Plane(points) => Problem::from_points(flat(points), Rounding::Exact)?,
            Geometry::Space(points) => {
                let own = points.clone();
                let distance = move |a: usize, b: usize| straight(own[a], own[b]);
                tabulated(Problem::from_positions(points.clone(), distance)?, time)?
            }
            Geometry::Globe(places) => {
                let places: Vec<_> = places.iter().map(|&[lon, lat, _]| [lat, lon]).collect();
                tabulated(Problem::from_lat_lon(places)?, time)?
            }
            Geometry::Tsplib(instance) => {
                let problem = Problem::from_tsplib(instance)?.without_fixed_edges();
                match instance.metric() {
                    None | Some(Metric::Euclidean2d | Metric::Ceiling2d) => problem,
                    Some(Metric::PseudoEuclidean) => problem,
                    Some(_) => tabulated(problem, time)?,
                }
            }
            Geometry::Matrix(rows) => return Self::from_matrix(rows),
            Geometry::Roads { cities, roads } => return Self::from_roads(*cities, roads),
        };
        Ok(Self::Complete(problem))
    }

    fn from_matrix(rows: &[Vec<f64>]) -> Result<Self, Error> {
        let cities = rows.len();
        let has_road = |from: usize, to: usize| from == to || rows[from][to].is_finite();
        if (0..cities).all(|from| (0..cities).all(|to| has_road(from, to))) {
            return Problem::from_fn(cities, |from, to| rows[from][to]).map(Self::Complete);
        }
        Network::from_fn(cities, |from, to| has_road(from, to).then_some(rows[from][to]))
            .map(Self::Sparse)
    }

    fn from_roads(cities: usize, roads: &[Road]) -> Result<Self, Error> {
        let network = Network::one_way(cities, roads.iter().copied())?;
        if roads.len() < cities * cities.saturating_sub(1) {
            return Ok(Self::Sparse(network));
        }
        Problem::from_fn(cities, |from, to| network.distance(from, to).unwrap_or(f64::NAN))
            .map(Self::Complete)
    }

    pub(super) fn open(self, start: Option<usize>, end: Option<usize>) -> Result<Self, Error> {
        match self {
            Self::Complete(problem) => problem.open(start, end).map(Self::Complete),
            Self::Sparse(network) => network.open(start, end).map(Self::Sparse),
        }
    }

    pub(super) fn with_fixed_edges(self, edges: &[(usize, usize)]) -> Result<Self, Error> {
        match self {
            Self::Complete(problem) => problem.with_fixed_edges(edges).map(Self::Complete),
            Self::Sparse(network) => network.with_fixed_edges(edges).map(Self::Sparse),
        }
    }

    pub(super) fn cities(&self) -> usize {
        match self {
            Self::Complete(problem) => problem.cities(),
            Self::Sparse(network) => network.cities(),
        }
    }

    pub(super) fn is_open(&self) -> bool {
        match self {
            Self::Complete(problem) => problem.is_open(),
            Self::Sparse(network) => network.is_open(),
        }
    }

    pub(super) fn is_symmetric(&self) -> bool {
        match self {
            Self::Complete(problem) => problem.is_symmetric(),
            Self::Sparse(network) => network.is_symmetric(),
        }
    }

    pub(super) fn lower_bound(&self, run: &Run) -> f64 {
        match self {
            Self::Complete(problem) => tsp_heuristics::lower_bound(problem, run),
            Self::Sparse(network) => network.lower_bound(run),
        }
    }

    /// The distance from each stop of a tour to the next. A path's last stop has none.
    pub(super) fn legs(&self, stops: &[usize]) -> Vec<f64> {
        let distance = |(&from, &to)| match self {
            Self::Complete(problem) => problem.distance(from, to),
            Self::Sparse(network) => network.distance(from, to),
        };
        let home = stops.first().filter(|_| !self.is_open());
        stops.iter().zip(stops.iter().skip(1).chain(home)).filter_map(distance).collect()
    }
}

/// The same symmetric problem as a matrix, if that is small and quick to fill.
fn tabulated(problem: Problem, time: Option<Duration>) -> Result<Problem, Error> {
    let cities = problem.cities();
    let filling = (cities as f64).powi(2) * SECONDS_AN_ENTRY;
    if cities > MATRIX_CITIES || time.is_some_and(|time| filling > time.as_secs_f64() / 4.0) {
        return Ok(problem);
    }
    Problem::from_fn(cities, |a, b| problem.distance(a.min(b), a.max(b)).unwrap_or(f64::NAN))
}

fn straight(a: [f64; 3], b: [f64; 3]) -> f64 {
    let [dx, dy, dz] = [0, 1, 2].map(|axis| a[axis] - b[axis]);
    let square = dx * dx + dy * dy + dz * dz;
    // The square of a tiny distance is too small for a float.
    if square < f64::MIN_POSITIVE { dx.hypot(dy).hypot(dz) } else { square.sqrt() }
}
