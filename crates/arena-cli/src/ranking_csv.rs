//! `--ranking-csv`: a row for each bot, the best first, with the cross table.

use match_runner::{BotReport, Encounter, Report};

use crate::games_csv::as_text;
use crate::{Error, PendingFile};

const RATING: [&str; 6] = ["elo", "elo_low", "elo_high", "wins", "draws", "losses"];

pub(crate) fn write(report: &Report, file: PendingFile) -> Result<(), Error> {
    let (ranking, metric) = (report.ranking(), &report.metric);
    let bots = ranking.bots();
    let have_met = bots.iter().any(|bot| bot.standing.is_some());
    let mut header = vec!["rank".to_owned(), "bot".to_owned()];
    header.extend(RATING.into_iter().filter(|_| have_met).map(String::from));
    header.extend(["", "_low", "_high"].map(|end| format!("{metric}{end}")));
    header.extend(["timeout", "crash", "illegal", "not_loaded"].map(String::from));
    for figure in [if have_met { "points" } else { "difference" }, "p_holm"] {
        header.extend(bots.iter().map(|other| as_text(&format!("{figure} vs {}", other.name))));
    }

    let mut writer = csv::Writer::from_writer(file);
    writer.write_record(&header).map_err(Error::failure)?;
    for (rank, &bot) in (1_usize..).zip(bots) {
        let encounters = bots.iter().map(|other| ranking.between(bot, other));
        let lead =
            |it: Encounter| it.results.map_or(Some(it.difference), |results| results.score());
        let numbers =
            (figures(bot, metric).into_iter().skip(if have_met { 0 } else { RATING.len() }))
                .chain([None])
                .chain(encounters.clone().map(|it| lead(it?)))
                .chain(encounters.map(|it| it?.comparison.p_holm));
        let cells = numbers.map(|number| number.map(text).unwrap_or_default());
        let row = [rank.to_string(), as_text(&bot.name)].into_iter().chain(cells);
        writer.write_record(row).map_err(Error::failure)?;
    }
    for absent in &report.not_loaded {
        let row = header.iter().map(|column| match &**column {
            "bot" => as_text(&absent.file),
            "not_loaded" => as_text(&absent.reason),
            _ => String::new(),
        });
        writer.write_record(row).map_err(Error::failure)?;
    }
    writer.into_inner().map_err(Error::failure)?.commit(&[])
}

/// The columns from `elo` to `illegal`.
fn figures(bot: &BotReport, metric: &str) -> Vec<Option<f64>> {
    let (standing, summary) = (bot.standing, bot.metric(metric));
    let (elo, mean) = (standing.and_then(|it| it.elo_ci95), summary.and_then(|it| it.ci95));
    let results = standing.map(|it| it.results).unwrap_or_default();
    let count = |count: u64| Some(count as f64);
    [
        [standing.and_then(|it| it.elo), elo.map(|it| it.low), elo.map(|it| it.high)],
        [results.wins, results.draws, results.losses].map(count),
        [summary.map(|it| it.mean), mean.map(|it| it.low), mean.map(|it| it.high)],
        [bot.faults.timeout, bot.faults.crash, bot.faults.illegal].map(count),
    ]
    .concat()
}

/// A tiny p-value would otherwise be written with all its zeros.
fn text(number: f64) -> String {
    if number != 0.0 && number.abs() < 1e-6 { format!("{number:e}") } else { number.to_string() }
}
