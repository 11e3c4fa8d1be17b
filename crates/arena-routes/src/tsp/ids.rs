//! What a file calls its cities.

use std::collections::HashSet;

use arena_cli::Error;
use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(super) enum Ids {
    Numbers(Vec<u64>),
    Names(Vec<String>),
}

impl Ids {
    /// The numbers from 1, for a file with no ids.
    pub(super) fn rows(cities: usize) -> Self {
        Self::Numbers((1..=cities as u64).collect())
    }

    /// Adds a city. Ids are numbers as long as each one prints as it was written, unlike `007`.
    pub(super) fn push(&mut self, id: &str) {
        let plain = id == "0" || !id.starts_with(['0', '+']);
        match (&mut *self, id.parse()) {
            (Self::Numbers(numbers), Ok(number)) if plain => numbers.push(number),
            (Self::Names(names), _) => names.push(id.to_owned()),
            (Self::Numbers(numbers), _) => {
                *self =
                    Self::Names(numbers.iter().map(u64::to_string).chain([id.into()]).collect());
            }
        }
    }

    pub(super) fn name(&self, city: usize) -> String {
        match self {
            Self::Numbers(numbers) => numbers[city].to_string(),
            Self::Names(names) => names[city].clone(),
        }
    }

    /// The first city whose id is empty, or is an earlier city's too.
    pub(super) fn first_unfit(&self) -> Option<usize> {
        match self {
            Self::Numbers(numbers) if numbers.is_sorted_by(|a, b| a < b) => None,
            Self::Numbers(numbers) => {
                let mut seen = HashSet::with_capacity(numbers.len());
                numbers.iter().position(|number| !seen.insert(number))
            }
            Self::Names(names) => {
                let mut seen = HashSet::with_capacity(names.len());
                names.iter().position(|name| name.is_empty() || !seen.insert(name))
            }
        }
    }

    /// The city that a user means by `id`.
    pub(super) fn find(&self, id: &str) -> Result<usize, Error> {
        let missing = |hint: &str| Error::input(format!("there is no city '{id}'{hint}"));
        match self {
            Self::Numbers(numbers) => {
                let wanted = id.trim().parse().ok();
                numbers.iter().position(|&number| Some(number) == wanted).ok_or_else(|| {
                    match numbers.iter().min().zip(numbers.iter().max()) {
                        Some((low, high)) => {
                            missing(&format!(": the ids run from {low} to {high}"))
                        }
                        None => missing(""),
                    }
                })
            }
            Self::Names(names) => {
                let lower = id.trim().to_lowercase();
                let exact = names.iter().position(|name| name == id);
                let city =
                    exact.or_else(|| names.iter().position(|name| name.to_lowercase() == lower));
                city.ok_or_else(|| match names.len() {
                    0..=30 => Error::unknown("city", id, names.iter().map(String::as_str)),
                    _ => missing(&format!(": the ids are names such as '{}'", names[0])),
                })
            }
        }
    }

    /// The ids of these cities.
    pub(super) fn of(&self, cities: &[usize]) -> Self {
        match self {
            Self::Numbers(numbers) => {
                Self::Numbers(cities.iter().map(|&city| numbers[city]).collect())
            }
            Self::Names(names) => {
                Self::Names(cities.iter().map(|&city| names[city].clone()).collect())
            }
        }
    }
}
