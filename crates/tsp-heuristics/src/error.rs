/// Why a problem or a request was refused. Cities are counted from 0.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A distance matrix must have as many columns as rows.
    #[error("the matrix has {rows} rows but {columns} columns")]
    NotSquare {
        /// Its rows.
        rows: usize,
        /// Its columns.
        columns: usize,
    },
    /// A distance is negative, not a number, or beyond [`MAX_DISTANCE`](crate::MAX_DISTANCE).
    #[error("the distance from city {from} to city {to} is {distance:?}, outside 0 to 1e100")]
    BadDistance {
        /// Where it starts.
        from: usize,
        /// Where it ends.
        to: usize,
        /// What it is.
        distance: f64,
    },
    /// A coordinate is not a number, or beyond [`MAX_DISTANCE`](crate::MAX_DISTANCE).
    #[error("a coordinate of city {0} is not a number from -1e100 to 1e100")]
    BadCoordinate(usize),
    /// There are more cities than a solver, or a kind of problem, can take.
    #[error("{what} takes at most {limit} cities, not {cities}")]
    TooManyCities {
        /// The solver or the kind of problem.
        what: &'static str,
        /// The number asked for.
        cities: usize,
        /// The most it takes.
        limit: usize,
    },
    /// The problem has no city of this number.
    #[error("there is no city {0}")]
    NoSuchCity(usize),
    /// No tour has all the fixed edges and ends.
    #[error("no tour has all the fixed edges and ends: {0}")]
    Impossible(&'static str),
    /// A list of stops is not a tour of this problem.
    #[error("the stops are not a tour of this problem: {0}")]
    NotATour(&'static str),
    /// A solver's setting is out of range.
    #[error("{0}")]
    BadSetting(&'static str),
}
