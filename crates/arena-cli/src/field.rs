//! The entrants of an `eval` or a tournament, where a folder stands for the bots in it.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::thread;

use game_core::Game;
use match_runner::{Entrant, NotLoaded};

use crate::folders::{Search, distinct_names, possible_names};
use crate::troubles::not_loaded;
use crate::{Error, FrontEnd, Roster, Seating, progress_bar, warn};

/// Those who take part, and those who could not.
pub(crate) struct Field<G> {
    pub(crate) entrants: Vec<Entrant<G>>,
    /// For each entrant, the `BOT` argument that names it alone, such as its path.
    pub(crate) bots: Vec<String>,
    pub(crate) not_loaded: Vec<NotLoaded>,
}

/// Which of the bots named one by one must load. Those found in folders never must.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Required {
    All,
    First,
    None,
}

struct Candidate {
    bot: String,
    names: Vec<String>,
    is_required: bool,
}

/// Why a bot takes no part.
enum Absence {
    NoPlayer(String),
    Broken(String),
    /// Something that every bot would meet, such as a missing interpreter.
    Fatal(String),
}

type Loaded<G> = Result<Entrant<G>, Absence>;
type Check<G> = Box<dyn FnOnce() -> Loaded<G> + Send>;

impl<G: Game> Field<G> {
    /// Loads the bots that `arguments` stand for, of which there must be `fewest`.
    pub(crate) fn gather<F: FrontEnd<Game = G>>(
        roster: &Roster<F>,
        arguments: &[String],
        required: Required,
        fewest: usize,
    ) -> Result<Self, Error> {
        let mut search = Search::new(G::NAME, F::FILE_EXTENSIONS);
        let candidates = candidates::<F>(arguments, required, &mut search)?;
        let checks = candidates.iter().map(|candidate| check(roster, candidate));
        let outcomes = in_parallel(checks.collect::<Result<_, _>>()?);

        let mut field = Self { entrants: vec![], bots: vec![], not_loaded: search.unreadable };
        let (mut possible, mut passed_over) = (Vec::new(), Vec::new());
        for (Candidate { bot, names, is_required }, outcome) in candidates.into_iter().zip(outcomes)
        {
            let refusal = |reason| Err(Error::input(format!("cannot load {bot}: {reason}")));
            match outcome {
                Ok(entrant) => {
                    field.entrants.push(entrant);
                    field.bots.push(bot);
                    possible.push(names);
                }
                Err(Absence::Fatal(reason)) => return refusal(reason),
                Err(Absence::NoPlayer(reason) | Absence::Broken(reason)) if is_required => {
                    return refusal(reason);
                }
                Err(Absence::NoPlayer(_)) => passed_over.push(bot),
                Err(Absence::Broken(reason)) => {
                    field.not_loaded.push(NotLoaded::new(bot, reason));
                }
            }
        }
        if !passed_over.is_empty() {
            warn(&format!("passed over, with no player in them: {}", passed_over.join(", ")));
        }
        if field.entrants.len() < fewest {
            let (found, reasons) = (field.entrants.len(), not_loaded(&field.not_loaded));
            let message = format!("too few bots: found {found}, and it takes {fewest}\n{reasons}");
            return Err(Error::input(message));
        }
        let named = field.entrants.into_iter().zip(distinct_names(&possible));
        field.entrants = named.map(|(entrant, name)| entrant.named(name)).collect();
        Ok(field)
    }
}

fn candidates<F: FrontEnd>(
    arguments: &[String],
    required: Required,
    search: &mut Search,
) -> Result<Vec<Candidate>, Error> {
    let kinds = F::bots();
    let is_path = |text: &String| kinds.iter().all(|kind| kind.name != text);
    let is_file = |text: &String| is_path(text) && Path::new(text).is_file();
    // A file that is named does not enter a second time with its folder.
    for file in arguments.iter().filter(|text| is_file(text)) {
        search.visit(Path::new(file));
    }
    let mut candidates = Vec::new();
    for (index, text) in arguments.iter().enumerate() {
        let (path, is_challenger) = (Path::new(text), required == Required::First && index == 0);
        if is_path(text) && path.is_dir() {
            if is_challenger {
                return Err(Error::input(format!(
                    "a gauntlet starts with one bot, but {text} is a folder"
                )));
            }
            candidates.extend(search.files(path)?.iter().map(|file| Candidate {
                bot: file.display().to_string(),
                names: possible_names(file, Some(path)),
                is_required: false,
            }));
        } else {
            let is_entry = required != Required::All && is_file(text);
            let names = if is_entry { possible_names(path, None) } else { vec![text.clone()] };
            // A name that means nothing is a slip of the user's, and no fault of an entrant's.
            let may_fail = is_entry || (required != Required::All && text.starts_with("cmd:"));
            candidates.push(Candidate {
                bot: text.clone(),
                names,
                is_required: is_challenger || !may_fail,
            });
        }
    }
    Ok(candidates)
}

/// What is left to do to load a bot: for an outside one, the slow part.
fn check<F: FrontEnd>(roster: &Roster<F>, candidate: &Candidate) -> Result<Check<F::Game>, Error> {
    // Each bot is the first in its own eyes, whichever rival it meets.
    let bots = std::slice::from_ref(&candidate.bot);
    let ready = match roster.launcher(Seating { bots, index: 0, is_opponent: false }) {
        Ok(Some(launch)) => {
            return Ok(Box::new(move || match launch() {
                Ok(program) => Ok(Entrant::from_contestants("", move || program.contestant())),
                Err(bot_host::Error::NoPlayer(reason)) => Err(Absence::NoPlayer(reason)),
                Err(bot_host::Error::Load(reason)) => Err(Absence::Broken(reason)),
                Err(other) => Err(Absence::Fatal(other.to_string())),
            }));
        }
        Ok(None) => roster.entrants(bots).map(|mut one| one.remove(0)),
        Err(error) => Err(error),
    };
    match ready {
        Err(error) if candidate.is_required => Err(error),
        ready => Ok(Box::new(|| ready.map_err(|error| Absence::Broken(error.to_string())))),
    }
}

/// Runs the checks on every core, and gives their outcomes in order.
fn in_parallel<G>(checks: Vec<Check<G>>) -> Vec<Loaded<G>> {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(checks.len());
    let bar = progress_bar(checks.len() as u64, "bots loaded");
    let mut outcomes: Vec<_> = checks.iter().map(|_| None).collect();
    let queue = Mutex::new(checks.into_iter().zip(&mut outcomes));
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || {
        while let Some((check, outcome)) = next() {
            *outcome = Some(check());
            bar.inc(1);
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
