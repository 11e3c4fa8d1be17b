//! The entrants of an evaluation or a tournament, where a folder stands for the bots in it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};
use std::thread;

use game_core::Game;
use match_runner::{Entrant, NotLoaded};

use super::folders::{FolderSearch, distinct_names, possible_names};
use super::loader::{Launch, Loader, path_of};
use crate::bots::{BotSpec, Source};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::options::{GameOptions, Seating, Side};

/// Those who take part, and those who could not.
pub(crate) struct Field<G> {
    pub(crate) entrants: Vec<Entrant<G>>,
    /// For each entrant, the bot that it is. None of them is a folder.
    pub(crate) bots: Vec<BotSpec<G>>,
    pub(crate) not_loaded: Vec<NotLoaded>,
}

/// Which of the bots named one by one must load. Those found in folders never must.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Required {
    All,
    First,
    None,
}

struct Candidate<G> {
    bot: BotSpec<G>,
    /// What it may be called, the shortest first.
    names: Vec<String>,
    is_required: bool,
}

type Loaded<G> = Result<Entrant<G>, bot_host::Error>;

impl<G: Game> Field<G> {
    /// Finds and loads the bots. One that need not load and does not is listed with its reason.
    pub(crate) fn gather<O: GameOptions<Game = G>>(
        loader: &Loader,
        options: &O,
        game: &G,
        bots: &[BotSpec<G>],
        required: Required,
        observer: Observer,
    ) -> Result<Self, Error> {
        let mut search = FolderSearch::new(G::NAME, O::FILE_EXTENSIONS);
        let candidates = candidates::<O>(bots, required, &mut search)?;
        let mut launches: Vec<Launch<G>> = Vec::new();
        for Candidate { bot, is_required, .. } in &candidates {
            // Each bot is the first in its own eyes, whichever rival it meets.
            let seating = Seating { bots: &[bot.to_string()], index: 0, is_opponent: false };
            launches.push(match loader.begin(options, game, bot, seating, observer) {
                Ok(launch) => launch,
                Err(error) if *is_required => return Err(error),
                Err(error) => Box::new(move || Err(bot_host::Error::Load(error.to_string()))),
            });
        }
        let outcomes = launch_in_parallel(launches, observer);
        Self::of_outcomes(candidates, outcomes, search.unreadable, observer)
    }

    fn of_outcomes(
        candidates: Vec<Candidate<G>>,
        outcomes: Vec<Loaded<G>>,
        mut not_loaded: Vec<NotLoaded>,
        observer: Observer,
    ) -> Result<Self, Error> {
        let mut entrants = Vec::new();
        let mut bots = Vec::new();
        let mut possible = Vec::new();
        let mut passed_over = Vec::new();
        for (candidate, outcome) in candidates.into_iter().zip(outcomes) {
            let Candidate { bot, names, is_required } = candidate;
            match outcome {
                Ok(entrant) => {
                    entrants.push(entrant);
                    bots.push(bot);
                    possible.push(names);
                }
                Err(bot_host::Error::NoPlayer(_)) if !is_required => {
                    passed_over.push(bot.to_string());
                }
                Err(bot_host::Error::Load(reason)) if !is_required => {
                    not_loaded.push(NotLoaded::new(bot.to_string(), reason));
                }
                Err(error) => return Err(Error::input(format!("cannot load {bot}: {error}"))),
            }
        }
        if !passed_over.is_empty() {
            let files = passed_over.join(", ");
            observer(Event::Warning(&format!("passed over, with no player in them: {files}")));
        }
        let with_names = entrants.into_iter().zip(distinct_names(&possible));
        let entrants = with_names.map(|(entrant, name)| entrant.named(name)).collect();
        Ok(Self { entrants, bots, not_loaded })
    }
}

fn candidates<O: GameOptions>(
    bots: &[BotSpec<O::Game>],
    required: Required,
    search: &mut FolderSearch,
) -> Result<Vec<Candidate<O::Game>>, Error> {
    // A file that is named does not enter a second time with its folder.
    let paths = bots.iter().filter_map(|bot| path_of::<O>(bot, Side::Measured));
    for file in paths.filter(|path| path.is_file()) {
        search.visit(file);
    }
    let mut candidates = Vec::new();
    for (index, bot) in bots.iter().enumerate() {
        let path = path_of::<O>(bot, Side::Measured).filter(|_| bot.settings.is_empty());
        let is_challenger = required == Required::First && index == 0;
        if let Some(folder) = path.filter(|path| path.is_dir()) {
            if is_challenger {
                let message = format!("a gauntlet starts with one bot, but {bot} is a folder");
                return Err(Error::input(message));
            }
            for file in search.files(folder)? {
                let names = possible_names(&file, Some(folder));
                candidates.push(Candidate {
                    bot: BotSpec::at_path(file),
                    names,
                    is_required: false,
                });
            }
            continue;
        }
        let file = path.filter(|path| path.is_file() && required != Required::All);
        let names = match file {
            Some(file) if !bot.is_renamed => possible_names(file, None),
            _ => vec![bot.to_string()],
        };
        // A name that means nothing is a slip of the user's, and no fault of an entrant's.
        let is_entry = file.is_some() || matches!(bot.source, Source::Command(_));
        let is_required = required == Required::All || is_challenger || !is_entry;
        candidates.push(Candidate { bot: bot.clone(), names, is_required });
    }
    Ok(candidates)
}

/// Runs the launches on every core, and gives their outcomes in order.
fn launch_in_parallel<G>(launches: Vec<Launch<G>>, observer: Observer) -> Vec<Loaded<G>> {
    let total = launches.len();
    let threads = thread::available_parallelism().map_or(1, usize::from).min(total);
    let report =
        |done| observer(Event::Progress { done, total: total as u64, unit: "bots loaded" });
    report(0);

    let mut outcomes: Vec<Option<Loaded<G>>> = launches.iter().map(|_| None).collect();
    let queue = Mutex::new(launches.into_iter().zip(&mut outcomes));
    let next_job = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let done = AtomicU64::new(0);
    let work = || {
        while let Some((launch, outcome)) = next_job() {
            *outcome = Some(launch());
            report(done.fetch_add(1, Relaxed) + 1);
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            // A system that refuses a thread only makes this slower.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    outcomes.into_iter().flatten().collect()
}
