//! Where a matrix entry lies in the stream of numbers.

/// An `EDGE_WEIGHT_FORMAT`. A triangle listed by columns is the other triangle listed by rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Full,
    Upper { diagonal: bool },
    Lower { diagonal: bool },
}

impl Layout {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Some(match name {
            "FULL_MATRIX" => Self::Full,
            "UPPER_ROW" | "LOWER_COL" => Self::Upper { diagonal: false },
            "LOWER_ROW" | "UPPER_COL" => Self::Lower { diagonal: false },
            "UPPER_DIAG_ROW" | "LOWER_DIAG_COL" => Self::Upper { diagonal: true },
            "LOWER_DIAG_ROW" | "UPPER_DIAG_COL" => Self::Lower { diagonal: true },
            _ => return None,
        })
    }

    /// How many numbers the stream holds. The type is wide enough for any claimed dimension.
    pub(crate) fn entries(self, cities: usize) -> u128 {
        let cities = cities as u128;
        match self {
            Self::Full => cities * cities,
            Self::Upper { diagonal } | Self::Lower { diagonal } => {
                (cities * cities - cities) / 2 + if diagonal { cities } else { 0 }
            }
        }
    }

    /// The place of the distance between two different cities.
    pub(crate) fn index(self, cities: usize, from: usize, to: usize) -> usize {
        let (low, high) = (from.min(to), from.max(to));
        let triangle = |side: usize| side * (side + 1) / 2;
        match self {
            Self::Full => from * cities + to,
            Self::Upper { diagonal: true } => low * cities + high - triangle(low),
            Self::Upper { diagonal: false } => low * cities + high - triangle(low + 1),
            Self::Lower { diagonal: true } => triangle(high) + low,
            Self::Lower { diagonal: false } => triangle(high - 1) + low,
        }
    }
}
