//! `--csv`: one row for each seat of each game.

use game_core::{Faults, Outcome};
use match_runner::{Ledger, Played};

use crate::{Error, PendingFile};

/// Writes the games that the ledger's report counts, in the order of their numbers.
pub(crate) fn write(ledger: &Ledger, file: PendingFile) -> Result<(), Error> {
    let mut writer = csv::Writer::from_writer(file);
    let header = (["game", "seed", "seat", "bot", "outcome"].map(String::from).into_iter())
        .chain(ledger.schedule().metrics.iter().map(|(name, _)| as_text(name)))
        .chain(["cut", "timeout", "crash", "illegal", "think_seconds"].map(String::from));
    writer.write_record(header).map_err(Error::failure)?;
    ledger.for_each(|played| add(&mut writer, played)).map_err(Error::failure)?;
    writer.into_inner().map_err(Error::failure)?.commit(&[])
}

fn add(writer: &mut csv::Writer<PendingFile>, played: Played) -> csv::Result<()> {
    let Played { number, names, measured, record, .. } = played;
    for (index, (name, seat)) in names[..measured].iter().zip(&record.seats).enumerate() {
        let outcome = match seat.outcome {
            Some(Outcome::Win) => "win",
            Some(Outcome::Draw) => "draw",
            Some(Outcome::Loss) => "loss",
            None => "",
        };
        let Faults { timeout, crash, illegal } = seat.faults;
        let row =
            ([number, record.seed, index as u64].map(|number| number.to_string()).into_iter())
                .chain([as_text(name), outcome.to_owned()])
                .chain(seat.metrics.iter().map(f64::to_string))
                .chain([record.cut.into(), timeout, crash, illegal].map(|count| count.to_string()))
                .chain([format!("{:.9}", seat.think_seconds)]);
        writer.write_record(row)?;
    }
    Ok(())
}

/// Keeps a spreadsheet from running a name as a formula, or a line end from starting a new cell.
pub(crate) fn as_text(name: &str) -> String {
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
