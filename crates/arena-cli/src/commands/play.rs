//! The `play` command: one game, which may be explained, watched and saved.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use arena_contest::{Error, Event, HUMAN, Run, Series, Side, printable_lines};
use clap::Args;
use game_core::Turn;
use replay_view::{Replay, page};

use super::output::{OutputKind, PendingFile, check_outputs, show, store_games};
use super::run_args::{RunArgs, show_first_panic_only};
use crate::front_end::{AsOptions, FrontEnd};
use crate::terminal::{
    EventPrinter, Explainer, Watch, console, print, seat_humans, show_output, tell,
};

#[derive(Args)]
pub struct PlayArgs<F: FrontEnd> {
    /// A bot for each seat, such as `random`, `NAME:KEY=VALUE`, `FILE.py`, `cmd:COMMAND` or `human`
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// Show the game in the terminal while it is played
    #[arg(long)]
    watch: bool,
    /// Print what each bot was thinking at each turn, where it says so
    #[arg(long)]
    explain: bool,
    /// Mark the turns on which this bot would have chosen otherwise than yours
    #[arg(long, value_name = "BOT")]
    advisor: Option<String>,
    /// Lift the clocks, and give Python bots the terminal, so that breakpoint() works
    #[arg(long, conflicts_with = "watch")]
    debug: bool,
    /// Save the game, for `arena view`
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// Write a page that plays the game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten, next_help_heading = "Game options")]
    options: F,
}

impl<F: FrontEnd> PlayArgs<F> {
    pub(super) fn run(&self) -> Result<(), Error> {
        let watch = self.watch()?;
        let humans = watch.as_ref().and_then(|watch| watch.humans.as_ref());
        let bots = seat_humans::<F>(&self.bots, Side::Measured, humans)?;
        let opponents = seat_humans::<F>(&self.options.opponents(), Side::Opponent, humans)?;
        let is_saved = self.replay.is_some() || self.html.is_some();
        let is_recorded = is_saved || watch.is_some() || self.advisor.is_some();
        let mut series = Series::play(AsOptions(&self.options), bots).opponents(opponents);
        if let Some(advisor) = &self.advisor {
            series = series.advisor(advisor.parse()?);
        }
        let paths = [&self.replay, &self.html, &self.run.csv].map(Option::as_deref);
        check_outputs(&paths, &series.files())?;
        let replay_file = PendingFile::if_asked(self.replay.as_deref(), OutputKind::Replay)?;
        let page_file = PendingFile::if_asked(self.html.as_deref(), OutputKind::Page)?;
        let games_file = PendingFile::if_asked(self.run.csv.as_deref(), OutputKind::Games)?;

        // While the viewer has the screen, what the bots print must wait.
        let is_live = watch.as_ref().is_some_and(Watch::is_live);
        let printer = EventPrinter::new(self.run.common.show_output && !is_live);
        show_first_panic_only();
        let mut host = self.run.common.host.options();
        host.debug = self.debug.then(|| console(self.run.common.json));
        let run = self.run.common.apply(series).host(host).prepare(&|event| printer.show(event))?;

        // On the screen, the viewer shows the thoughts.
        let explains = self.explain && !is_live;
        let mut explainer =
            explains.then(|| Explainer::new(self.run.common.json, run.seated_names()));
        let mut explain = |turn: &Turn<F::Game>| explainer.iter_mut().for_each(|it| it.show(turn));
        let mut saved = Ok(());
        let mut advice = None;
        if is_recorded {
            let (replay, shown) =
                self.record(&run, watch, explain, [replay_file, page_file], &printer)?;
            saved = shown;
            advice = replay.advice_text();
        } else if self.explain || self.debug {
            run.play_watched(|turn| explain(&turn), &|event| printer.show(event))?;
        } else {
            run.play(&AtomicBool::new(false), &|event| printer.show(event))?;
            printer.clear();
        }
        explainer.iter().for_each(Explainer::finish);

        // Each output is tried even if another fails, so that the game is not lost.
        let results = run.results();
        let stored = games_file.map_or(Ok(()), |file| store_games(&results, file));
        let shown = show(self.run.common.json, &results).and_then(|()| self.show_advice(advice));
        shown.and(stored).and(saved)
    }

    /// Plays and records the game. The inner result says whether it was saved and shown.
    fn record(
        &self,
        run: &Run<F::Game>,
        mut watch: Option<Watch>,
        mut explain: impl FnMut(&Turn<F::Game>),
        files: [Option<PendingFile>; 2],
        printer: &EventPrinter,
    ) -> Result<(Replay, Result<(), Error>), Error> {
        let is_live = watch.as_ref().is_some_and(Watch::is_live);
        let show_turn = |turn: &Turn<F::Game>, replay: &Replay| {
            explain(turn);
            if let Some(watch) = &mut watch {
                watch.update(replay);
            }
        };
        let record = OnceLock::new();
        let replay = run.play_recorded(&AtomicBool::new(false), show_turn, &|event| {
            if let Event::Played(played) = event {
                record.get_or_init(|| played.record.clone());
            }
            printer.show(event);
        })?;
        let saved = save(&replay, files);
        let shown = watch.map_or(Ok(()), |watch| watch.finish(&replay, true));
        if let Some(record) = record.get().filter(|_| is_live && self.run.common.show_output) {
            show_output(&run.seated_names(), record);
        }
        Ok((replay, saved.and(shown)))
    }

    fn show_advice(&self, advice: Option<String>) -> Result<(), Error> {
        match advice {
            Some(text) if self.run.common.json => tell(&text),
            Some(text) => print(&format!("\n{}", printable_lines(&text)))?,
            None => {}
        }
        Ok(())
    }

    fn watch(&self) -> Result<Option<Watch>, Error> {
        let players = [&self.bots[..], &self.options.opponents()].concat();
        if !self.watch && !players.iter().any(|bot| bot == HUMAN) {
            return Ok(None);
        }
        if self.debug {
            return Err(Error::input("--debug needs the keyboard, so no human can play"));
        }
        // Pictures in plain text would spoil the one JSON object.
        Ok(Some(Watch::new(&players)?).filter(|watch| watch.is_live() || !self.run.common.json))
    }
}

fn save(replay: &Replay, [replay_file, page_file]: [Option<PendingFile>; 2]) -> Result<(), Error> {
    let stored = replay_file.map_or(Ok(()), |file| file.commit(replay.to_string().as_bytes()));
    let paged = page_file.map_or(Ok(()), |file| file.commit(page::replay(replay).as_bytes()));
    stored.and(paged)
}
