//! The legacy game's statistics, and how it prints them.

use std::array;

pub(super) const SIDES: [&str; 2] = ["rat", "python"];
const MEASURES: [&str; 7] = ["win", "score", "moves", "miss", "stucks", "prep_time", "turn_time"];

/// What one side did in one game.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub(super) has_won: bool,
    pub(super) score: f64,
    pub(super) moves: f64,
    pub(super) miss: f64,
    pub(super) stucks: f64,
    pub(super) prep_time: f64,
    pub(super) turn_time: f64,
}

/// For each side, each of `MEASURES` summed over some games.
#[derive(Clone, Copy, Default)]
pub(super) struct Stats([[f64; 7]; 2]);

impl Stats {
    pub(super) fn new(sides: [Side; 2]) -> Self {
        Self(sides.map(|Side { has_won, score, moves, miss, stucks, prep_time, turn_time }| {
            [has_won.into(), score, moves, miss, stucks, prep_time, turn_time]
        }))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self(array::from_fn(|side| array::from_fn(|at| self.0[side][at] + other.0[side][at])))
    }

    /// The means, as a run prints them.
    pub(super) fn means(&self, games: u32) -> String {
        let line = |(measure, side, sum): (&str, usize, f64)| {
            format!("\t\"{measure}_{}\": {}\n", SIDES[side], python_float(sum / f64::from(games)))
        };
        let mut lines: Vec<String> = self.entries().map(line).collect();
        lines.sort();
        format!("{{\n{}}}", lines.concat())
    }

    /// One game's, as a Python dict. A score is a float only once a piece has been shared.
    pub(super) fn literal(&self, has_shared: bool) -> String {
        let entry = |(measure, side, value): (&str, usize, f64)| {
            let is_float = measure.ends_with("time") || (measure == "score" && has_shared);
            let value = if is_float { python_float(value) } else { value.to_string() };
            format!("'{measure}_{}': {value}", SIDES[side])
        };
        format!("{{{}}}", self.entries().map(entry).collect::<Vec<_>>().join(", "))
    }

    fn entries(&self) -> impl Iterator<Item = (&'static str, usize, f64)> {
        let both = move |(at, measure)| [0, 1].map(|side| (measure, side, self.0[side][at]));
        MEASURES.into_iter().enumerate().flat_map::<[(&str, usize, f64); 2], _>(both)
    }
}

/// Python's `repr`, which differs from Rust's only in how it writes an exponent.
fn python_float(value: f64) -> String {
    let text = format!("{value:?}");
    let parts =
        text.split_once('e').and_then(|(digits, power)| Some((digits, power.parse().ok()?)));
    parts.map_or(text.clone(), |(digits, power): (&str, i32)| format!("{digits}e{power:+03}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_read_as_in_python() {
        let texts = [0.0, 57.08, 1e-4, 2.5e-6, 1e16].map(python_float);
        assert_eq!(texts, ["0.0", "57.08", "0.0001", "2.5e-06", "1e+16"]);
    }
}
