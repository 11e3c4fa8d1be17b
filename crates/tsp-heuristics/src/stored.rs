//! The stored forms of problems, networks and tours. Reading one checks it as its constructor does.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::distances::Distances;
use crate::{Error, Network, Problem, Rounding, Tour};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Cities {
    Matrix(Vec<Vec<f64>>),
    Points { points: Vec<[f64; 2]>, rounding: Rounding },
    LatLon(Vec<[f64; 2]>),
}

#[derive(Serialize, Deserialize)]
struct Ends {
    start: Option<usize>,
    end: Option<usize>,
}

impl Ends {
    fn of(problem: &Problem) -> Option<Self> {
        problem.is_open().then_some(Self { start: problem.start, end: problem.end })
    }
}

#[derive(Serialize, Deserialize)]
struct StoredProblem {
    cities: Cities,
    open: Option<Ends>,
    fixed_edges: Vec<(usize, usize)>,
}

/// Fails for a metric that is a function, as after [`Problem::from_positions`].
impl Serialize for Problem {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cities = match (self.weights.distances(), &self.lat_lon) {
            (Distances::Matrix { cities, entries }, _) => {
                Cities::Matrix(entries.chunks((*cities).max(1)).map(<[f64]>::to_vec).collect())
            }
            (Distances::Plane { points, rounding }, _) => {
                Cities::Points { points: points.clone(), rounding: *rounding }
            }
            (_, Some(places)) => Cities::LatLon(places.to_vec()),
            _ => return Err(ser::Error::custom("a metric that is a function cannot be stored")),
        };
        let fixed_edges = self.fixed_edges.clone();
        StoredProblem { cities, open: Ends::of(self), fixed_edges }.serialize(serializer)
    }
}

impl StoredProblem {
    fn checked(self) -> Result<Problem, Error> {
        let mut problem = match self.cities {
            Cities::Matrix(rows) => {
                if let Some(row) = rows.iter().find(|row| row.len() != rows.len()) {
                    return Err(Error::NotSquare { rows: rows.len(), columns: row.len() });
                }
                Problem::from_fn(rows.len(), |from, to| rows[from][to])?
            }
            Cities::Points { points, rounding } => Problem::from_points(points, rounding)?,
            Cities::LatLon(places) => Problem::from_lat_lon(places)?,
        };
        if let Some(Ends { start, end }) = self.open {
            problem = problem.open(start, end)?;
        }
        problem.with_fixed_edges(&self.fixed_edges)
    }
}

impl<'de> Deserialize<'de> for Problem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredProblem::deserialize(deserializer)?.checked().map_err(de::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct StoredNetwork {
    cities: usize,
    one_way_roads: Vec<(usize, usize, f64)>,
    open: Option<Ends>,
    fixed_edges: Vec<(usize, usize)>,
}

impl Serialize for Network {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredNetwork {
            cities: self.cities(),
            one_way_roads: self.roads.iter().collect(),
            open: Ends::of(&self.penalised),
            fixed_edges: self.penalised.fixed_edges.clone(),
        };
        stored.serialize(serializer)
    }
}

impl StoredNetwork {
    fn checked(self) -> Result<Network, Error> {
        let mut network = Network::one_way(self.cities, self.one_way_roads)?;
        if let Some(Ends { start, end }) = self.open {
            network = network.open(start, end)?;
        }
        network.with_fixed_edges(&self.fixed_edges)
    }
}

impl<'de> Deserialize<'de> for Network {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredNetwork::deserialize(deserializer)?.checked().map_err(de::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Tour")]
struct StoredTour {
    stops: Vec<usize>,
    length: f64,
}

/// The length is taken on trust. [`Problem::tour`] measures the stops again.
impl<'de> Deserialize<'de> for Tour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredTour { stops, length } = StoredTour::deserialize(deserializer)?;
        let mut sorted = stops.clone();
        sorted.sort_unstable();
        if !sorted.into_iter().eq(0..stops.len()) {
            return Err(de::Error::custom("a tour must hold every city once"));
        }
        Ok(Self { stops, length })
    }
}
