//! What a caller chooses about a series.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use match_runner::{Format, Shard};
use match_stats::Sprt;

use crate::bots::BotSpec;
use crate::loading::HostOptions;
use crate::options::GameOptions;

/// Games to be played: which game, which bots, and how many boards.
#[must_use]
pub struct Series<O: GameOptions> {
    pub(super) options: O,
    pub(super) bots: Vec<BotSpec<O::Game>>,
    pub(super) opponents: Option<Vec<BotSpec<O::Game>>>,
    pub(super) advisor: Option<BotSpec<O::Game>>,
    pub(super) settings: Settings,
}

/// All that does not depend on the game.
pub(super) struct Settings {
    pub(super) format: Format,
    pub(super) games: Option<u32>,
    pub(super) seed: Option<u64>,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) metric: Option<String>,
    pub(super) sprt: Option<Sprt>,
    pub(super) shard: Shard,
    pub(super) host: HostOptions,
    pub(super) journal: Option<PathBuf>,
    /// The journals of a series that other processes play.
    pub(super) delegated_journals: Vec<PathBuf>,
    pub(super) keeps_replays: bool,
    pub(super) command: Option<TypedCommand>,
}

/// How a command line gave the game's options.
pub(super) struct TypedCommand {
    pub(super) flags: Vec<(String, String)>,
    pub(super) play_options: String,
    pub(super) is_top_level: bool,
}

impl<O: GameOptions> Series<O> {
    /// One game, with a bot in each seat.
    pub fn play(options: O, bots: impl IntoIterator<Item = BotSpec<O::Game>>) -> Self {
        Self::new(Format::Together, options, bots).games(1)
    }

    /// Each bot alone, on the same boards as the others.
    pub fn evaluate(options: O, bots: impl IntoIterator<Item = BotSpec<O::Game>>) -> Self {
        Self::new(Format::Apart, options, bots)
    }

    /// Two bots head to head. Each board is played from both seats.
    pub fn duel(options: O, first: BotSpec<O::Game>, second: BotSpec<O::Game>) -> Self {
        Self::new(Format::Duel, options, [first, second])
    }

    /// A duel for every pair. A file or a command that does not load is left out, with its reason.
    pub fn tournament(options: O, bots: impl IntoIterator<Item = BotSpec<O::Game>>) -> Self {
        Self::new(Format::RoundRobin, options, bots)
    }

    /// A duel between the first bot and each of the others.
    pub fn gauntlet(options: O, bots: impl IntoIterator<Item = BotSpec<O::Game>>) -> Self {
        Self::new(Format::Gauntlet, options, bots)
    }

    fn new(format: Format, options: O, bots: impl IntoIterator<Item = BotSpec<O::Game>>) -> Self {
        let settings = Settings {
            format,
            games: None,
            seed: None,
            threads: None,
            metric: None,
            sprt: None,
            shard: Shard::WHOLE,
            host: HostOptions::default(),
            journal: None,
            delegated_journals: Vec::new(),
            keeps_replays: false,
            command: None,
        };
        Self { options, bots: bots.into_iter().collect(), opponents: None, advisor: None, settings }
    }

    /// Who plays the other side, in place of those that the game's options name.
    pub fn opponents(mut self, opponents: impl IntoIterator<Item = BotSpec<O::Game>>) -> Self {
        self.opponents = Some(opponents.into_iter().collect());
        self
    }

    /// Marks in the replay of a single game where this bot would have chosen otherwise. It advises
    /// the seats that no built-in bot fills, or else the first.
    pub fn advisor(mut self, advisor: BotSpec<O::Game>) -> Self {
        self.advisor = Some(advisor);
        self
    }

    /// How many games each bot plays, or in a tournament each pair. The default is the game's own.
    pub fn games(mut self, games: u32) -> Self {
        self.settings.games = Some(games);
        self
    }

    /// Board `i` has the seed `seed + i`. The default is the journal's, or else a random one.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = Some(seed);
        self
    }

    /// How many games are played at once. The default is one a core. The results are the same.
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.settings.threads = Some(threads);
        self
    }

    /// The metric on which the bots are compared.
    pub fn metric(mut self, name: impl Into<String>) -> Self {
        self.settings.metric = Some(name.into());
        self
    }

    /// Ends a duel as soon as this test decides. The number of games is then the most, and 100,000
    /// by default.
    pub fn sprt(mut self, test: Sprt) -> Self {
        self.settings.sprt = Some(test);
        self
    }

    /// How outside bots are run.
    pub fn host(mut self, host: HostOptions) -> Self {
        self.settings.host = host;
        self
    }

    /// Appends each result to this file. The same series again resumes, and more games extend it.
    pub fn journal(mut self, path: impl Into<PathBuf>) -> Self {
        self.settings.journal = Some(path.into());
        self
    }

    /// Plays only one share of the games. [`Results::merge`](crate::Results::merge) joins the
    /// shares' journals. Each share needs the same seed.
    pub fn shard(mut self, shard: Shard) -> Self {
        self.settings.shard = shard;
        self
    }

    /// Plays the first bot's worst and best games again at the end, for the page.
    pub fn with_replays(mut self) -> Self {
        self.settings.keeps_replays = true;
        self
    }

    /// The existing files that its bots name, on both sides. No output should replace one.
    #[doc(hidden)] // For the front ends, and no part of our interface.
    pub fn files(&self) -> Vec<PathBuf> {
        let usual_opponents = BotSpec::parse_all(&self.options.opponents()).unwrap_or_default();
        let opponents = self.opponents.as_ref().unwrap_or(&usual_opponents);
        self.bots.iter().chain(opponents).chain(&self.advisor).flat_map(BotSpec::files).collect()
    }

    /// Leaves the play to other processes, which write these journals.
    #[doc(hidden)] // For arena-cli's Slurm jobs, and no part of our interface.
    pub fn delegated_to(mut self, journals: Vec<PathBuf>) -> Self {
        self.settings.delegated_journals = journals;
        self
    }

    /// Tells a journal how the options were typed: each flag with its value, the quoted words with
    /// which `play` repeats a game, and whether `play` directly follows the program's name.
    #[doc(hidden)] // For arena-cli, and no part of our interface.
    pub fn typed_as(
        mut self,
        flags: Vec<(String, String)>,
        play_options: String,
        is_top_level: bool,
    ) -> Self {
        self.settings.command = Some(TypedCommand { flags, play_options, is_top_level });
        self
    }
}
