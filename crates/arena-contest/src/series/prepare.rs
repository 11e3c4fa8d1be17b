//! Getting a series ready: its game, its bots, its seed and its journal.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};

use match_runner::journal::Header;
use match_runner::{Format, Shard};

use super::builder::{Series, Settings};
use super::journal::RunJournal;
use super::run::{Advisors, Plan, Run};
use crate::bots::{BotSpec, Source};
use crate::conditions::checked_games;
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::identity::{Dots, Identity, SourceWatch, warn_of_doubts};
use crate::loading::{Field, Loader, Required};
use crate::options::{GameOptions, Side};
use crate::results::{Notes, Results, not_loaded_text};

/// The default cap on a sequential test, far more than its default settings need.
const SPRT_GAMES: u32 = 100_000;

impl<O: GameOptions> Series<O> {
    /// Plays the series, telling `observer` how it goes.
    ///
    /// Once `cancel` is set, the games under way are dropped at their next turn, and the results
    /// are those so far. With a journal, the same series then resumes.
    ///
    /// # Errors
    /// If the options are impossible, a bot that must play does not load, or the journal is another
    /// run's or cannot be written.
    pub fn run(
        self,
        cancel: &AtomicBool,
        observer: impl FnMut(Event) + Send,
    ) -> Result<Results, Error> {
        let observer = Mutex::new(observer);
        let tell = |event: Event| observer.lock().unwrap_or_else(PoisonError::into_inner)(event);
        let keeps_replays = self.settings.keeps_replays;
        let run = self.prepare(&tell)?;
        run.play(cancel, &tell)?;
        let mut results = run.results();
        if keeps_replays && run.remaining() == 0 {
            run.add_replays(&mut results, &tell);
        }
        Ok(results)
    }

    /// Loads the bots and opens the journal, but plays nothing yet.
    ///
    /// # Errors
    /// As [`run`](Self::run).
    pub fn prepare(mut self, observer: Observer) -> Result<Run<O::Game>, Error> {
        let boards = self.boards(observer)?;
        let game = self.options.game(self.bots_in_a_game())?;
        let opponents = match self.opponents.take() {
            Some(opponents) => opponents,
            None => BotSpec::parse_all(&self.options.opponents())?,
        };
        let loader = Loader::new(self.settings.host.clone());
        loader.keep_apart::<O>(&self.bots, Side::Measured);
        loader.keep_apart::<O>(&opponents, Side::Opponent);
        loader.hide(self.settings.journals());
        let Field { entrants, bots, not_loaded, caveats } = self.field(&loader, &game, observer)?;
        let plan = Plan {
            format: self.settings.format,
            entrants,
            opponents: loader.load(&self.options, &game, &opponents, Side::Opponent, observer)?,
            advisors: self.advisors(&loader, &game, observer)?,
            seed: self.settings.choose_seed()?,
            boards,
            threads: self.settings.threads,
            metric: self.settings.metric.clone(),
            sprt: self.settings.sprt,
            shard: self.settings.shard,
        };
        let command = self.settings.command.as_ref();
        let notes = Notes {
            bots: bots.iter().map(BotSpec::to_string).collect(),
            options: command.map(|command| command.play_options.clone()),
            not_loaded,
            caveats,
            top_level: command.is_some_and(|command| command.is_top_level),
        };
        let mut run = Run::new(game, plan, notes)?;
        if !self.settings.journals().is_empty() {
            self.open_journal(&mut run, &loader, &bots, &opponents, observer)?;
        }
        Ok(run)
    }

    fn bots_in_a_game(&self) -> usize {
        match self.settings.format {
            Format::Together => self.bots.len(),
            Format::Apart => 1,
            _ => 2,
        }
    }

    fn boards(&self, observer: Observer) -> Result<u32, Error> {
        let default = if self.settings.sprt.is_some() { SPRT_GAMES } else { O::DEFAULT_GAMES };
        let games = checked_games(self.settings.games.unwrap_or(default))?;
        let who = match self.settings.format {
            Format::Together | Format::Apart => return Ok(games),
            Format::Duel => "this duel",
            _ => "each pair",
        };
        if games % 2 == 1 {
            let even = games + 1;
            let warning =
                format!("each board is played from both seats, so {who} has {even} games");
            observer(Event::Warning(&warning));
        }
        Ok(games.div_ceil(2))
    }

    fn field(
        &self,
        loader: &Loader,
        game: &O::Game,
        observer: Observer,
    ) -> Result<Field<O::Game>, Error> {
        let Self { options, bots, .. } = self;
        let required = match self.settings.format {
            Format::Together | Format::Duel => {
                let entrants = loader.load(options, game, bots, Side::Measured, observer)?;
                return Ok(Field {
                    entrants,
                    bots: bots.clone(),
                    not_loaded: Vec::new(),
                    caveats: Vec::new(),
                });
            }
            Format::Apart => Required::All,
            Format::Gauntlet => Required::First,
            _ => Required::None,
        };
        let field = Field::gather(loader, options, game, bots, required, observer)?;
        let found = field.entrants.len();
        let fewest = self.bots_in_a_game();
        if found < fewest {
            let reasons = not_loaded_text(&field.not_loaded);
            let message = format!("too few bots: found {found}, and it takes {fewest}\n{reasons}");
            return Err(Error::input(message));
        }
        Ok(field)
    }

    fn advisors(
        &self,
        loader: &Loader,
        game: &O::Game,
        observer: Observer,
    ) -> Result<Advisors<O::Game>, Error> {
        let advisor = self.advisor.as_slice();
        let loaded = loader.load(&self.options, game, advisor, Side::Measured, observer)?;
        let Some(advisor) = loaded.first() else { return Ok(Vec::new()) };
        let is_own = |&seat: &usize| !matches!(self.bots[seat].source, Source::Name(_));
        let mut seats: Vec<usize> = (0..self.bots.len()).filter(is_own).collect();
        if seats.is_empty() {
            seats.push(0);
        }
        Ok(seats.into_iter().map(|seat| (seat, advisor.clone())).collect())
    }

    fn open_journal(
        &self,
        run: &mut Run<O::Game>,
        loader: &Loader,
        bots: &[BotSpec<O::Game>],
        opponents: &[BotSpec<O::Game>],
        observer: Observer,
    ) -> Result<(), Error> {
        let mut commands = Vec::new();
        let mut doubts = Vec::new();
        for bot in bots.iter().chain(opponents) {
            match &bot.source {
                Source::Command(line) => commands.push(line.as_str()),
                Source::Rust(_) => doubts.push(format!("{bot} is part of the running program")),
                _ => {}
            }
        }
        let start_watch = |host| SourceWatch::start(host, &commands, self.settings.journals());
        let watch = loader.started_host().map(start_watch).transpose()?;
        let dots = watch.as_ref().map_or(Dots::Resolved, SourceWatch::dots);
        let file_doubts = watch.as_ref().map_or(Vec::new(), |watch| watch.doubts().to_vec());

        let mut header = run.bare_header()?;
        header.identity = self.identity(run.game(), bots, opponents, dots)?;
        header.sources = watch.as_ref().map(SourceWatch::at_start);
        match &self.settings.journal {
            Some(path) => {
                let (journal, ledger) = RunJournal::open(path, &header, watch, observer)?;
                run.resume(journal, ledger);
            }
            None => run.delegate(header),
        }
        if run.played() == 0 {
            doubts.clear();
        }
        doubts.extend(file_doubts);
        warn_of_doubts(&doubts, observer);
        Ok(())
    }

    /// All that decides the results, besides the schedule.
    fn identity(
        &self,
        game: &O::Game,
        bots: &[BotSpec<O::Game>],
        opponents: &[BotSpec<O::Game>],
        dots: Dots,
    ) -> Result<BTreeMap<String, String>, Error> {
        let typed = self.settings.command.as_ref().map(|command| command.flags.clone());
        let mut identity = Identity::new(typed, dots);
        identity.set_rules(&self.options, game, &self.settings.host, bots)?;
        identity.set_bots(&self.options, game, bots, Side::Measured)?;
        identity.set_bots(&self.options, game, opponents, Side::Opponent)?;
        identity.finish()
    }
}

impl Settings {
    fn journals(&self) -> &[PathBuf] {
        if self.journal.is_some() { self.journal.as_slice() } else { &self.delegated_journals }
    }

    fn choose_seed(&self) -> Result<u64, Error> {
        let earlier = match &self.journal {
            Some(path) => Header::read(path)?.map(|header| header.schedule.seed),
            None => None,
        };
        let seed = self.seed.or(earlier);
        if seed.is_none() && self.shard != Shard::WHOLE {
            return Err(Error::input("a shard needs a seed, which all the shards share"));
        }
        Ok(seed_or_random(seed))
    }
}

/// The user's seed, or a fresh one short enough to type again.
pub fn seed_or_random(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
}
