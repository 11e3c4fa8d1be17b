//! Searching for a bot's best parameters, and claiming no more than fresh games show.
//!
//! A *candidate* is the bot with one value for each parameter. The budget of games goes to three
//! stages, and each stage and each round has boards of its own:
//!
//! 1. The *search* draws candidates, and learns from the better ones (`cross_entropy.rs`).
//! 2. The *race* plays the finalists on more and more boards, until one is left (`race.rs`). If
//!    there are only a few possible candidates, all of them race, and there is no search.
//! 3. The *holdout* compares the winner with the starting bot. The winner was picked for its luck
//!    as well as its strength, so only this comparison is claimed (`holdout.rs`).
//!
//! `space.rs` defines the parameters, and `trials.rs` plays the candidates.

mod cross_entropy;
mod declarations;
mod holdout;
mod importance;
mod journal;
mod race;
mod scores;
mod search;
mod space;
mod trials;
mod tuned;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use game_core::Game;

use self::journal::TuningJournal;
use self::space::Space;
use self::trials::Trials;
pub use self::tuned::Tuned;
use crate::bots::BotSpec;
use crate::conditions::{Conditions, RunOptions, checked_games, has_duels, version_of};
use crate::error::Error;
use crate::event::Observer;
use crate::loading::Loader;
use crate::options::{GameOptions, Side};

/// The usual budget is this many times the games of an evaluation.
const USUAL_EVALUATIONS: u32 = 100;
/// A smaller budget cannot pay for a candidate in each stage.
const FEWEST_BOARDS: u64 = 20;

/// A bot to be tuned. Start from [`new`](Self::new), and set the fields that differ.
#[non_exhaustive]
pub struct Tuning<O: GameOptions> {
    /// The game's options.
    pub options: O,
    /// The starting bot. A command marks each parameter as `{NAME}` or `{NAME=START}`.
    pub bot: BotSpec<O::Game>,
    /// The parameters to search, each as `NAME`, `NAME=LOW..HIGH` or `NAME=WORD,WORD`. With none,
    /// all that the bot declares are searched.
    pub param: Vec<String>,
    /// A file that keeps the results as they come. The same tuning again resumes from it.
    pub journal: Option<PathBuf>,
    /// How the games are played. With a bot to play `against`, each game is a duel.
    pub run: RunOptions<O::Game>,
}

impl<O: GameOptions> Tuning<O> {
    /// A tuning of all the parameters of `bot`.
    pub fn new(options: O, bot: BotSpec<O::Game>) -> Self {
        Self { options, bot, param: Vec::new(), journal: None, run: RunOptions::default() }
    }

    /// Searches, and then compares the best candidate with the starting bot.
    ///
    /// # Errors
    /// If the options are bad, the starting bot does not load, the journal is another run's, or
    /// `cancel` is set.
    pub fn tune(&self, cancel: &AtomicBool, observer: Observer) -> Result<Tuned, Error> {
        let budget = checked_games(
            self.run.games.unwrap_or(O::DEFAULT_GAMES.saturating_mul(USUAL_EVALUATIONS)),
        )?;
        let loader = Loader::new(self.run.host.clone());
        loader.hide(self.journal.as_slice());
        loader.keep_apart::<O>(std::slice::from_ref(&self.bot), Side::Measured);
        let conditions = self.conditions(&loader, observer)?;
        let game = &conditions.game;
        let declared = declarations::of(&self.bot, &self.options, game, &loader, observer)?;
        let space = Space::new(&self.bot, declared, &self.param)?;
        // This shows a parameter that the bot does not take, before any game.
        let checked = [space.bot_at(&space.centre())?, space.starting_bot()?];
        let start =
            loader.load(&self.options, game, &checked, Side::Measured, observer)?.swap_remove(1);

        let mut identity = conditions.identity.clone();
        identity.insert(
            "the bot".into(),
            version_of(&self.options, game, &checked[1..], Side::Measured)?,
        );
        identity.insert("--against".into(), conditions.reference_versions.join(" "));
        identity.insert("--param".into(), self.param.join(" "));
        identity.insert("--games".into(), budget.to_string());
        identity.insert("--metric".into(), conditions.metric().name.to_owned());
        let journal =
            TuningJournal::open(self.journal.as_deref(), identity, self.run.seed, observer)?;

        let load = |bots: &[BotSpec<O::Game>]| {
            loader.load_each(&self.options, game, bots, |_| false, &|_| {})
        };
        let mut trials = Trials::new(&conditions, &load, journal, budget.into(), cancel, observer);
        if trials.boards_left() < FEWEST_BOARDS {
            let fewest = FEWEST_BOARDS * trials.games_per_board();
            return Err(Error::input(format!("a tuning needs --games of at least {fewest}")));
        }
        let found = search::run(&space, &mut trials)?;
        let bots = [space.bot_at(&found.best)?, space.starting_bot()?];
        let holdout = holdout::compare(&bots, &start, &conditions, &mut trials)?;
        Ok(Tuned::new(&space, found, holdout, &trials))
    }

    fn conditions(
        &self,
        loader: &Loader,
        observer: Observer,
    ) -> Result<Conditions<O::Game>, Error> {
        let RunOptions { against, opponents, .. } = &self.run;
        let mut run = RunOptions {
            against: Vec::new(),
            opponents: opponents.clone(),
            metric: self.run.metric.clone(),
            host: self.run.host.clone(),
            typed_flags: self.run.typed_flags.clone(),
            ..self.run
        };
        if !self.options.opponents().is_empty() {
            run.opponents.extend_from_slice(against);
        } else if against.is_empty() || has_duels(&self.options) {
            run.against.clone_from(against);
        } else {
            return Err(Error::input(format!(
                "a bot plays {} alone, so there is no --against",
                O::Game::NAME
            )));
        }
        let game = self.options.game(if run.against.is_empty() { 1 } else { 2 })?;
        Conditions::load(&self.options, game, &run, loader, observer)
    }
}
