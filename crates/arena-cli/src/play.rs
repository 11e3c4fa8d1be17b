//! The `play` command: one game, which may be explained, watched and saved.

use std::path::PathBuf;

use clap::Args;
use match_runner::Contest;
use replay_view::Recorder;

use crate::explain::Explainer;
use crate::run::RunArgs;
use crate::{Error, FrontEnd, PendingFile, Roster};

#[derive(Args)]
pub struct PlayArgs<F: FrontEnd> {
    /// A bot for each seat, such as `random`, `NAME:KEY=VALUE`, `FILE.py` or `cmd:COMMAND`
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// Print what each bot was thinking at each turn, where it says so
    #[arg(long)]
    explain: bool,
    /// Save the game, for `arena view`
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten, next_help_heading = "Game options")]
    options: F,
}

impl<F: FrontEnd> PlayArgs<F> {
    pub(crate) fn run(&self) -> Result<(), Error> {
        let game = self.options.game(self.bots.len())?;
        let roster = Roster::new(&self.options, &game, &self.run.host);
        let contest = Contest::together(&game, roster.entrants(&self.bots)?);
        let contest = contest.against(roster.opponents()?);
        let is_recorded = self.replay.is_some();
        if !is_recorded && !self.explain {
            return self.run.play(contest);
        }
        if is_recorded && contest.total_games() > 1 {
            return Err(Error::input("a replay holds one game: name one opponent"));
        }
        let replay_file = self.replay.as_deref().map(PendingFile::create).transpose()?;

        let mut run = self.run.start(contest)?;
        let names = run.contest.seated_names().swap_remove(0);
        let mut recorder = is_recorded.then(|| Recorder::new(&game, Some(run.seed), names));
        let mut explainer = self.explain.then(|| Explainer::new(self.run.json));
        let mut record = None;
        let report = run.watched(
            |turn| {
                explainer.iter_mut().for_each(|explainer| explainer.show(&turn));
                recorder.iter_mut().for_each(|recorder| recorder.watch(&turn));
            },
            |played| record = Some(played.record.clone()),
        )?;
        explainer.inspect(Explainer::finish);

        let mut saved = Ok(());
        if let Some((recorder, record)) = recorder.zip(record) {
            let replay = recorder.finish(&record);
            saved = replay_file.map_or(Ok(()), |file| file.commit(replay.to_text().as_bytes()));
        }
        run.finish(&report).and(saved)
    }
}
