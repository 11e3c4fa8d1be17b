//! `--csv`: one row for each seat of each game.

use std::io;
use std::path::Path;

use game_core::{Faults, Metric, Outcome};
use match_runner::Played;

use crate::{Error, PendingFile};

pub(crate) struct GamesCsv {
    writer: csv::Writer<PendingFile>,
    games: u64,
}

impl GamesCsv {
    pub(crate) fn create(path: &Path, metrics: &[Metric]) -> Result<Self, Error> {
        let mut writer = csv::Writer::from_writer(PendingFile::create(path)?);
        let header = (["game", "seed", "seat", "bot", "outcome"].into_iter())
            .chain(metrics.iter().map(|metric| metric.name))
            .chain(["cut", "timeout", "crash", "illegal", "think_seconds"]);
        writer.write_record(header).map_err(Error::failure)?;
        Ok(Self { writer, games: 0 })
    }

    pub(crate) fn add(&mut self, Played { names, measured, record, .. }: Played) -> io::Result<()> {
        for (index, (name, seat)) in names[..measured].iter().zip(&record.seats).enumerate() {
            let outcome = match seat.outcome {
                Some(Outcome::Win) => "win",
                Some(Outcome::Draw) => "draw",
                Some(Outcome::Loss) => "loss",
                None => "",
            };
            let Faults { timeout, crash, illegal } = seat.faults;
            let row = ([self.games, record.seed, index as u64]
                .map(|number| number.to_string())
                .into_iter())
            .chain([as_text(name), outcome.to_owned()])
            .chain(seat.metrics.iter().map(f64::to_string))
            .chain([record.cut.into(), timeout, crash, illegal].map(|count| count.to_string()))
            .chain([format!("{:.9}", seat.think_seconds)]);
            self.writer.write_record(row)?;
        }
        self.games += 1;
        Ok(())
    }

    pub(crate) fn commit(self) -> Result<(), Error> {
        self.writer.into_inner().map_err(Error::failure)?.commit(&[])
    }
}

/// Keeps a spreadsheet from running a name as a formula, or a line end from starting a new cell.
fn as_text(name: &str) -> String {
    let name = crate::printable(name);
    let quote = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{quote}{name}")
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn a_name_is_never_a_formula() {
        assert_eq!(["=1+1", " @x", "a=b"].map(as_text), ["'=1+1", "' @x", "a=b"]);
    }
}
