//! What a class and a tuning share: the conditions under which their bots are measured.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;

use game_core::{Better, Game, Metric, Record};
use match_runner::{Contest, Entrant, Ledger, metric_index};

use crate::bots::{BotSpec, Source};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::identity::{Dots, Identity};
use crate::loading::{HostOptions, Loader};
use crate::options::{GameOptions, Side};
use crate::series::{explain, seed_or_random};

const MAX_GAMES: u32 = 100_000_000;

/// How the games of a [`Class`](crate::Class) or a [`Tuning`](crate::Tuning) are played.
#[non_exhaustive]
pub struct RunOptions<G> {
    /// In a class, the games of each pair or each team. In a tuning, the whole budget.
    pub games: Option<u32>,
    /// The first board's seed. The default is the earlier run's, or else a random one.
    pub seed: Option<u64>,
    /// How many games are played at once. The default is one a core. The results are the same.
    pub threads: Option<NonZeroUsize>,
    /// The metric on which the bots are measured.
    pub metric: Option<String>,
    /// The reference bots.
    pub against: Vec<BotSpec<G>>,
    /// Who plays the other side, in place of those that the game's options name.
    pub opponents: Vec<BotSpec<G>>,
    /// How outside bots are run.
    pub host: HostOptions,
    /// Each of the game's flags with its value, if a command line gave them.
    #[doc(hidden)] // For arena-cli, and no part of our interface.
    pub typed_flags: Option<Vec<(String, String)>>,
}

impl<G> Default for RunOptions<G> {
    fn default() -> Self {
        Self {
            games: None,
            seed: None,
            threads: None,
            metric: None,
            against: Vec::new(),
            opponents: Vec::new(),
            host: HostOptions::default(),
            typed_flags: None,
        }
    }
}

pub(crate) fn checked_games(games: u32) -> Result<u32, Error> {
    if !(1..=MAX_GAMES).contains(&games) {
        return Err(Error::input(format!("--games must be from 1 to {MAX_GAMES}, not {games}")));
    }
    Ok(games)
}

/// Whether two bots can meet in this game.
pub(crate) fn has_duels<O: GameOptions>(options: &O) -> bool {
    options.opponents().is_empty() && options.game(2).is_ok_and(|game| game.seats() == 2)
}

/// A game, with the bots that stay the same while others are measured.
pub(crate) struct Conditions<G> {
    pub(crate) game: G,
    pub(crate) is_duel: bool,
    /// In a duel they are the rivals. Otherwise they play the same boards, for comparison.
    pub(crate) references: Vec<Entrant<G>>,
    pub(crate) opponents: Vec<Entrant<G>>,
    pub(crate) threads: Option<NonZeroUsize>,
    /// An index into the game's metrics.
    pub(crate) metric: usize,
    /// The options and the opponents, as a journal remembers them.
    pub(crate) identity: BTreeMap<String, String>,
    /// For each reference, a text that changes when it does.
    pub(crate) reference_versions: Vec<String>,
}

impl<G: Game> Conditions<G> {
    /// Loads the references and the opponents of `game`, which is a duel if it has two seats and no
    /// opponent.
    pub(crate) fn load<O: GameOptions<Game = G>>(
        options: &O,
        game: G,
        run: &RunOptions<G>,
        loader: &Loader,
        observer: Observer,
    ) -> Result<Self, Error> {
        let (mut opponents, references): (Vec<_>, Vec<_>) =
            run.against.iter().cloned().partition(is_only_an_opponent::<O>);
        opponents.extend_from_slice(&run.opponents);
        if opponents.is_empty() {
            opponents = BotSpec::parse_all(&options.opponents())?;
        }
        let is_duel = opponents.is_empty() && game.seats() == 2;

        loader.keep_apart::<O>(&opponents, Side::Opponent);
        loader.keep_apart::<O>(&references, Side::Measured);
        let mut loaded = Vec::new();
        let mut reference_versions = Vec::new();
        for reference in references.chunks(1) {
            loaded.extend(loader.load(options, &game, reference, Side::Measured, observer)?);
            reference_versions.push(version_of(options, &game, reference, Side::Measured)?);
        }
        let loaded_opponents = loader.load(options, &game, &opponents, Side::Opponent, observer)?;
        let mut identity = Identity::new(run.typed_flags.clone(), Dots::Resolved);
        identity.set_rules(options, &game, &run.host, &[])?;
        identity.set("game", G::NAME);
        identity.set("opponents", version_of(options, &game, &opponents, Side::Opponent)?);
        Ok(Self {
            metric: metric_index::<G>(run.metric.as_deref(), is_duel).map_err(explain::<G>)?,
            game,
            is_duel,
            references: loaded,
            opponents: loaded_opponents,
            threads: run.threads,
            identity: identity.finish()?,
            reference_versions,
        })
    }

    pub(crate) fn metric(&self) -> Metric {
        G::METRICS[self.metric]
    }

    /// 1 if more of the metric is better, and otherwise -1.
    pub(crate) fn sign(&self) -> f64 {
        if self.metric().better == Better::Higher { 1.0 } else { -1.0 }
    }

    /// The games of `bots` on these boards. The references come after them.
    pub(crate) fn contest(&self, bots: Vec<Entrant<G>>, seed: u64, boards: u32) -> Contest<'_, G> {
        let references = self.references.clone();
        let mut contest = if !self.is_duel {
            Contest::apart(&self.game, [bots, references].concat()).against(self.opponents.clone())
        } else if references.is_empty() {
            Contest::round_robin(&self.game, bots)
        } else {
            Contest::with_references(&self.game, bots, references)
        };
        if let Some(threads) = self.threads {
            contest = contest.threads(threads);
        }
        contest.metric(self.metric().name).seed(seed).boards(boards)
    }

    /// The bot that an entrant of such a contest stands for. Each enters once for each opponent.
    pub(crate) fn bot_of(&self, entrant: usize) -> usize {
        entrant / self.opponents.len().max(1)
    }
}

pub(crate) fn empty_ledger<G: Game>(contest: &Contest<G>) -> Result<Ledger, Error> {
    contest.schedule().and_then(Ledger::new).map_err(explain::<G>)
}

/// Plays the games that `ledger` lacks, and hands each to `keep` with its number.
pub(crate) fn play_missing<G: Game>(
    contest: Contest<G>,
    ledger: Ledger,
    cancel: &AtomicBool,
    observer: Observer,
    mut keep: impl FnMut(u64, &Record) -> Result<(), Error> + Send,
) -> Result<(), Error> {
    let outcome = contest.cancel(cancel).run_into(&Mutex::new(ledger), |played| {
        observer(Event::Played(played));
        keep(played.number, played.record).map_err(std::io::Error::other)
    });
    outcome.map_err(explain::<G>)
}

/// A text that changes when one of these bots does.
pub(crate) fn version_of<O: GameOptions>(
    options: &O,
    game: &O::Game,
    bots: &[BotSpec<O::Game>],
    side: Side,
) -> Result<String, Error> {
    let mut identity = Identity::new(None, Dots::Resolved);
    identity.set_bots(options, game, bots, side)?;
    let mut parts: Vec<String> = bots.iter().map(BotSpec::to_string).collect();
    parts.extend(identity.finish()?.into_values());
    // Nothing shows whether a bot in the running program has changed.
    if bots.iter().any(|bot| matches!(bot.source, Source::Rust(_))) {
        parts.push(seed_or_random(None).to_string());
    }
    Ok(parts.join(" "))
}

fn is_only_an_opponent<O: GameOptions>(bot: &BotSpec<O::Game>) -> bool {
    let is_of =
        |side: Side| side.kinds::<O>().iter().any(|kind| bot.path() == Some(kind.name().as_ref()));
    is_of(Side::Opponent) && !is_of(Side::Measured)
}
