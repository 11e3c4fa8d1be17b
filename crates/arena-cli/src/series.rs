//! What `eval` and `duel` share: many games, a report page, and the way to the worst game.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use game_core::Game;
use match_runner::{Contest, NotableGame, Report};
use replay_view::page::{self, ReportPage};
use replay_view::{Recorder, Replay};

use crate::command_line::{Given, arena_command, looks_like_a_flag};
use crate::run::RunArgs;
use crate::{Error, FrontEnd, PendingFile, command_line, print, warn};

#[derive(Args)]
pub(crate) struct SeriesArgs<F: FrontEnd> {
    /// Write the report as a page, with the first bot's worst and best games
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) run: RunArgs,
    #[command(flatten, next_help_heading = "Game options")]
    pub(crate) options: Given<F>,
}

impl<F: FrontEnd> SeriesArgs<F> {
    /// Plays a contest between the entrants that `bots` name.
    pub(crate) fn play(
        &self,
        game: &F::Game,
        contest: Contest<F::Game>,
        bots: &[String],
    ) -> Result<(), Error> {
        let html = self.html.as_deref().map(PendingFile::create).transpose()?;
        let mut run = self.run.start(contest)?;
        let report = run.unwatched()?;
        let shown = run.finish(&report).and_then(|()| self.show_way_to_worst(&report, bots));
        let Some(file) = html else { return shown };

        let first = &report.bots[0];
        let [worst, best] =
            [("worst", &first.worst), ("best", &first.best)].map(|(kind, notable)| {
                let replay = play_again(game, &run.contest, &report, notable);
                if replay.is_none() {
                    warn(&format!(
                        "the page leaves out the {kind} game (seed {}): played again, it ended \
                     differently, as a clock or a bot's own randomness can cause",
                        notable.seed
                    ));
                }
                replay
            });
        let (worst, best) = (worst.as_ref(), best.as_ref());
        let command = &command_line(self.run.seed.is_none().then_some(run.seed));
        let page = page::report(&ReportPage { report: &report, command, worst, best });
        file.commit(page.as_bytes()).and(shown)
    }

    fn show_way_to_worst(&self, report: &Report, bots: &[String]) -> Result<(), Error> {
        let worst = &report.bots[0].worst;
        let mut options = vec!["--seed".into(), worst.seed.to_string().into()];
        options.extend(self.options.words(&self.options.opponents()));
        options.extend(self.run.host.words(&[]));
        options.push("--watch".into());
        let seated: Vec<OsString> = worst.lineup.iter().map(|&bot| (&bots[bot]).into()).collect();
        let play = vec![F::Game::NAME.into(), "play".into()];
        let words = match seated.iter().any(looks_like_a_flag) {
            true => [play, options, vec!["--".into()], seated].concat(),
            false => [play, seated, options].concat(),
        };
        let name = crate::printable(&report.bots[0].name);
        let line = format!("To see the worst game of {name}: {}", arena_command(&words));
        if !self.run.json {
            return print(&format!("\n{line}"));
        }
        let _ = writeln!(io::stderr(), "{line}");
        Ok(())
    }
}

/// One of the first bot's games, unless it ends differently this time.
fn play_again<G: Game>(
    game: &G,
    contest: &Contest<G>,
    report: &Report,
    notable: &NotableGame,
) -> Option<Replay> {
    let seated: Vec<_> = contest.seated(&notable.lineup).collect();
    let names = seated.iter().map(|entrant| entrant.name().to_owned()).collect();
    let bots = seated.iter().map(|entrant| entrant.bot()).collect();
    let replay = Recorder::new(game, Some(notable.seed), names).play(notable.seed, bots).ok()?;

    // A notable game is the earliest with its value.
    let values = &report.bots[0].values;
    let metric = G::METRICS.iter().position(|metric| metric.name == report.metric)?;
    let index = values[metric].iter().position(|&value| value == notable.value)?;
    let first_time = values.iter().map(|values| &values[index]);
    first_time.eq(&replay.ending.as_ref()?.values[notable.seat]).then_some(replay)
}
