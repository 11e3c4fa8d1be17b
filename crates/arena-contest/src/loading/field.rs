//! The entrants of an evaluation or a tournament, where a folder stands for the bots in it.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use bot_host::JavaAdapter;
use game_core::Game;
use match_runner::{Entrant, NotLoaded};

use super::folders::{FolderSearch, distinct_names, possible_names};
use super::loader::{Loaded, Loader, path_of};
use super::outside::java_adapter;
use super::privacy::borrowed_code;
use crate::bots::{BotSpec, Source};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::files::name_of;
use crate::java::players_in;
use crate::options::{GameOptions, Side};

/// Those who take part, and those who could not.
pub(crate) struct Field<G> {
    pub(crate) entrants: Vec<Entrant<G>>,
    /// For each entrant, the bot that it is. None of them is a folder.
    pub(crate) bots: Vec<BotSpec<G>>,
    pub(crate) not_loaded: Vec<NotLoaded>,
    pub(crate) caveats: Vec<String>,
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
        let candidates = candidates::<O>(bots, required, java_adapter(options, game), &mut search)?;
        let bots: Vec<BotSpec<G>> =
            candidates.iter().map(|candidate| candidate.bot.clone()).collect();
        loader.keep_apart::<O>(&bots, Side::Measured);
        let is_required = |index: usize| candidates[index].is_required;
        let outcomes = loader.load_each(options, game, &bots, is_required, observer)?;

        let passed_over = folders_without_bot(&search.subfolders, &bots);
        let mut not_loaded = search.unreadable;
        not_loaded.extend(teams_without_player(&bots, &outcomes));
        for archive in search.archives {
            let reason = "it is an archive, which was not looked at: unpack it, or use `class`";
            not_loaded.push(NotLoaded::new(archive.display().to_string(), reason));
        }
        Self::of_outcomes(candidates, outcomes, not_loaded, passed_over, observer)
    }

    fn of_outcomes(
        candidates: Vec<Candidate<G>>,
        outcomes: Vec<Loaded<G>>,
        mut not_loaded: Vec<NotLoaded>,
        mut passed_over: Vec<String>,
        observer: Observer,
    ) -> Result<Self, Error> {
        let mut entrants = Vec::new();
        let mut bots = Vec::new();
        let mut possible = Vec::new();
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
        let caveats = borrowed_code(&bots);
        caveats.iter().for_each(|sentence| observer(Event::Warning(sentence)));
        Ok(Self { entrants, bots, not_loaded, caveats })
    }
}

fn candidates<O: GameOptions>(
    bots: &[BotSpec<O::Game>],
    required: Required,
    java: Option<JavaAdapter>,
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
            let mut files = search.files(folder)?;
            let projects = java.map_or(Ok(Vec::new()), |adapter| players_in(folder, &adapter))?;
            if files.is_empty() && projects.len() == 1 {
                candidates.push(Candidate {
                    bot: bot.clone(),
                    names: vec![bot.to_string()],
                    is_required: true,
                });
                continue;
            }
            files.extend(projects);
            for file in files {
                let names = possible_names(&file, Some(folder));
                let bot = BotSpec::found_at(&file, team_folder(&file, folder));
                candidates.push(Candidate { bot, names, is_required: false });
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

/// The subfolder of `folder` that `file` is in, if it is in one.
fn team_folder(file: &Path, folder: &Path) -> Option<PathBuf> {
    file.ancestors().skip(1).find(|above| above.parent() == Some(folder)).map(Path::to_owned)
}

/// The subfolders with no file that may be a bot, if others seem to be teams' folders.
fn folders_without_bot<G>(subfolders: &[PathBuf], bots: &[BotSpec<G>]) -> Vec<String> {
    if bots.iter().all(|bot| bot.team_folder.is_none()) {
        return Vec::new();
    }
    let with_bots: HashSet<&Path> =
        bots.iter().filter_map(BotSpec::path).flat_map(Path::ancestors).collect();
    let others = subfolders.iter().filter(|folder| !with_bots.contains(folder.as_path()));
    others.map(|folder| folder.display().to_string()).collect()
}

/// Each team's folder in which no file holds a player, with each file's reason.
fn teams_without_player<G>(bots: &[BotSpec<G>], outcomes: &[Loaded<G>]) -> Vec<NotLoaded> {
    let mut reasons: BTreeMap<&Path, Vec<Option<String>>> = BTreeMap::new();
    for (bot, outcome) in bots.iter().zip(outcomes) {
        let Some((folder, file)) = bot.team_folder.as_deref().zip(bot.path()) else { continue };
        reasons.entry(folder).or_default().push(match outcome {
            Err(bot_host::Error::NoPlayer(reason)) => Some(format!("{}: {reason}", name_of(file))),
            _ => None,
        });
    }
    let mut teams = Vec::new();
    for (folder, reasons) in reasons {
        if let Some(reasons) = reasons.into_iter().collect::<Option<Vec<_>>>() {
            let reason = format!("it has no player\n{}", reasons.join("\n"));
            teams.push(NotLoaded::new(folder.display().to_string(), reason));
        }
    }
    teams
}
