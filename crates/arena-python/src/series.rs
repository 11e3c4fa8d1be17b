//! `play`, `evaluate`, `duel` and `tournament`.

use std::path::PathBuf;

use arena_contest::{Error, Event, Series, Shard, Sprt, printed_text};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::background::{self, Job};
use crate::games::{Encoded, for_game};
use crate::outputs::{Outputs, Replay, Results};
use crate::request::{self, Bot, CONSOLE, Run, specs};

#[derive(Deserialize)]
struct Request {
    format: Format,
    bots: Vec<Bot>,
    advisor: Option<Bot>,
    /// `elo0`, `elo1`, `alpha` and `beta`.
    sprt: Option<[f64; 4]>,
    journal: Option<PathBuf>,
    shard: Option<String>,
    show_output: bool,
    debug: bool,
    with_replays: bool,
    outputs: Outputs,
    run: Run,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Format {
    Play,
    Evaluate,
    Duel,
    Tournament,
    Gauntlet,
}

/// Plays a series. A single game also has a replay.
#[pyfunction]
pub(crate) fn run_series(
    request: &str,
    listener: &Bound<PyAny>,
) -> PyResult<(Results, Option<Replay>)> {
    let request: Request = request::parse(request)?;
    background::run(listener, move |job| for_game!(request.run.setup.game, play(&request, job)))
}

fn play<G: Encoded>(request: &Request, job: &Job) -> Result<(Results, Option<Replay>), Error> {
    let series = request.series::<G>()?;
    let mut inputs = series.files();
    inputs.extend(request.journal.clone());
    let files = request.outputs.open(&inputs)?;
    let observer = |event: Event| match event {
        Event::Played(played) if request.show_output => {
            let paragraphs = printed_text(played.names, played.record);
            paragraphs.iter().for_each(|text| job.observe(Event::Notice(text)));
        }
        other => job.observe(other),
    };
    let (results, replay) = if request.format == Format::Play {
        let run = series.prepare(&observer)?;
        let replay = run.play_recorded(&job.cancel, |_, _| {}, &observer)?;
        (run.results(), Some(replay))
    } else {
        (series.run(&job.cancel, observer)?, None)
    };
    job.check_not_cancelled()?;
    files.store(&results, replay.as_ref())?;
    let page = replay.is_none().then(|| results.page("", "")).flatten();
    Ok((Results::new(&results, page)?, replay.map(Replay)))
}

impl Request {
    fn series<G: Encoded>(&self) -> Result<Series<G::Options>, Error> {
        let options = self.run.setup.options::<G>()?;
        let bots = specs(&self.bots)?;
        let series = match (self.format, &bots[..]) {
            (_, []) => return Err(Error::input("name at least one bot")),
            (Format::Play, _) => Series::play(options, bots),
            (Format::Evaluate, _) => Series::evaluate(options, bots),
            (Format::Duel, [first, second]) => Series::duel(options, first.clone(), second.clone()),
            (Format::Duel, _) => return Err(Error::input("a duel is for two bots")),
            (Format::Tournament, _) => Series::tournament(options, bots),
            (Format::Gauntlet, _) => Series::gauntlet(options, bots),
        };
        self.configure::<G>(series)
    }

    fn configure<G: Encoded>(
        &self,
        mut series: Series<G::Options>,
    ) -> Result<Series<G::Options>, Error> {
        let mut run = self.run.options::<G>()?;
        run.host.debug = self.debug.then_some(CONSOLE);
        series = series.host(run.host);
        if !run.opponents.is_empty() {
            series = series.opponents(run.opponents);
        }
        if let Some(advisor) = &self.advisor {
            series = series.advisor(advisor.spec()?);
        }
        if let Some(games) = run.games {
            series = series.games(games);
        }
        if let Some(seed) = run.seed {
            series = series.seed(seed);
        }
        if let Some(threads) = run.threads {
            series = series.threads(threads);
        }
        if let Some(metric) = run.metric {
            series = series.metric(metric);
        }
        if let Some([elo0, elo1, alpha, beta]) = self.sprt {
            let rule = "sprt needs elo0 below elo1, and alpha and beta above 0 and below 0.5";
            series = series.sprt(Sprt::new(elo0, elo1, alpha, beta).ok_or(Error::input(rule))?);
        }
        if let Some(journal) = &self.journal {
            series = series.journal(journal);
        }
        if let Some(shard) = &self.shard {
            series = series.shard(Shard::try_from(shard.clone()).map_err(Error::input)?);
        }
        Ok(if self.with_replays { series.with_replays() } else { series })
    }
}
