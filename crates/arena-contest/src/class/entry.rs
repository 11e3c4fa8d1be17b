//! Finding the one file of a submission that plays, or the reason why none does.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use bot_host::JavaAdapter;
use game_core::Game;
use glob::{MatchOptions, Pattern};

use super::games::Player;
use super::grades::{Team, TeamState};
use super::submission::Submission;
use crate::bots::BotSpec;
use crate::error::Error;
use crate::event::Observer;
use crate::files::is_python;
use crate::java::{Project, is_java, players_in};
use crate::loading::{FolderSearch, Loaded, Loader, java_adapter};
use crate::options::GameOptions;
use crate::results::without_folders;

/// Each of a team's files may take an interpreter to look at.
const MAX_CANDIDATES: usize = 200;
const MOST_FILES_NAMED: usize = 10;

/// How a team's entry is chosen.
pub(super) enum EntryRule {
    /// It must have exactly one player.
    Only,
    Matching(Pattern),
    /// Its players qualify.
    Best,
}

impl EntryRule {
    pub(super) fn parse(text: Option<&str>) -> Result<Self, Error> {
        let refuse =
            |error| Error::input(format!("--entry is not a pattern of file names: {error}"));
        match text {
            None => Ok(Self::Only),
            Some("best") => Ok(Self::Best),
            Some(pattern) => Pattern::new(pattern).map(Self::Matching).map_err(refuse),
        }
    }

    /// A pattern may leave out the folders above, or name a folder that holds the file.
    fn admits(&self, name: &str) -> bool {
        let Self::Matching(pattern) = self else { return true };
        let options = MatchOptions {
            case_sensitive: false,
            require_literal_separator: true,
            ..MatchOptions::new()
        };
        let parts: Vec<&str> = name.split('/').collect();
        let mut runs = (1..=parts.len()).flat_map(|length| parts.windows(length));
        runs.any(|run| pattern.matches_with(&run.join("/"), options))
    }
}

/// The files of one submission that might have played, each with what came of loading it. There are
/// none if it has too many to look at.
pub(super) struct Candidates<G>(Option<Vec<(PathBuf, Loaded<G>)>>);

impl<G: Game> Candidates<G> {
    /// Loads the candidates of every submission.
    pub(super) fn load<O: GameOptions<Game = G>>(
        submissions: &[Submission],
        rule: &EntryRule,
        options: &O,
        game: &G,
        loader: &Loader,
        observer: Observer,
    ) -> Result<Vec<Self>, Error> {
        let mut bots = Vec::new();
        let mut files_by_team = Vec::new();
        for submission in submissions {
            let files = possible_entries(submission, rule, options, game);
            let own_folder = submission.root.parent().map(Path::to_owned);
            bots.extend(
                files.iter().flatten().map(|file| BotSpec::found_at(file, own_folder.clone())),
            );
            files_by_team.push(files);
        }
        let outcomes = loader.load_each(options, game, &bots, |_| false, observer)?;
        // A missing interpreter is no fault of a team's.
        if let Some(Err(error)) =
            outcomes.iter().find(|it| matches!(it, Err(bot_host::Error::Start { .. })))
        {
            return Err(Error::input(error));
        }
        let mut outcomes = outcomes.into_iter();
        let mut with_outcomes =
            |files: Vec<PathBuf>| files.into_iter().zip(&mut outcomes).collect();
        Ok(files_by_team.into_iter().map(|files| Self(files.map(&mut with_outcomes))).collect())
    }

    /// The team's row, and its player if it has one. `qualify` gives the index of the best of several.
    pub(super) fn choose(
        self,
        submission: &Submission,
        rule: &EntryRule,
        qualify: impl FnOnce(&[Player<G>]) -> Result<usize, Error>,
    ) -> Result<(Team, Option<Player<G>>), Error> {
        let mut team = Team::new(&submission.team);
        let Some(candidates) = self.0 else {
            team.state = TeamState::Ambiguous;
            team.reason = Some(format!(
                "It has over {MAX_CANDIDATES} files that may hold a player, and --entry must pick one."
            ));
            return Ok((team, None));
        };
        let mut players = Vec::new();
        let mut broken = Vec::new();
        let mut others = Vec::new();
        for (file, outcome) in candidates {
            let name = submission.name_of(&file);
            match outcome {
                Ok(entrant) => players.push(Player::new(submission, entrant.named(name))),
                Err(bot_host::Error::NoPlayer(reason)) => others.push(format!("{name}: {reason}.")),
                Err(error) => broken.push((name, from_root(&error.to_string(), &submission.root))),
            }
        }

        let names: Vec<String> =
            players.iter().map(|player| player.entrant.name().to_owned()).collect();
        let mut notes = submission.problems.clone();
        if players.is_empty() {
            explain_absence(&mut team, submission, rule, &broken, others);
            return Ok((team, None));
        }
        let mut chosen = 0;
        if players.len() > 1 && !matches!(rule, EntryRule::Best) {
            team.state = TeamState::Ambiguous;
            team.reason = Some(format!(
                "It has {} players, and --entry must pick one: {}.",
                names.len(),
                listed(&names)
            ));
            return Ok((team, None));
        } else if players.len() > 1 {
            chosen = qualify(&players)?;
            notes.push(format!("It was the best of {} on other boards.", listed(&names)));
        }
        notes.extend(
            broken.iter().map(|(name, _)| format!("{name} did not load, and was left out.")),
        );
        team.state = TeamState::Played;
        team.entry = Some(names[chosen].clone());
        team.reason = Some(notes.join(" ")).filter(|notes| !notes.is_empty());
        Ok((team, Some(players.swap_remove(chosen).named(&submission.team))))
    }
}

/// The files that may hold a player, with only one of each set of copies. `None` if there are too many.
fn possible_entries<O: GameOptions>(
    submission: &Submission,
    rule: &EntryRule,
    options: &O,
    game: &O::Game,
) -> Option<Vec<PathBuf>> {
    if submission.files.is_empty() {
        return Some(Vec::new());
    }
    let root = &submission.root;
    let mut files = FolderSearch::new(O::Game::NAME, O::FILE_EXTENSIONS).files(root).ok()?;
    let java = java_adapter(options, game);
    if let Some(adapter) = &java {
        files.extend(players_in(root, adapter).ok()?);
    }
    files.retain(|file| rule.admits(&submission.name_of(file)));
    if files.len() > MAX_CANDIDATES {
        return None;
    }
    // A team may hand in its folder and a zip of the same. The copy nearer the top is kept.
    if files.len() > 1 {
        let mut seen = HashSet::new();
        files.sort_by_key(|file| file.iter().count());
        files.retain(|file| seen.insert(contents_of(file, submission, java.as_ref())));
    }
    Some(files)
}

/// A text that two players share only if they are copies of one another.
fn contents_of(player: &Path, submission: &Submission, java: Option<&JavaAdapter>) -> String {
    if is_python(player) {
        return submission.fingerprint_of_player(player);
    }
    let adapter = java.filter(|_| is_java(player));
    match adapter.map(|adapter| Project::read(player, adapter)) {
        Some(Ok(project)) => project.contents(),
        _ => submission.name_of(player),
    }
}

fn explain_absence(
    team: &mut Team,
    submission: &Submission,
    rule: &EntryRule,
    broken: &[(String, String)],
    others: Vec<String>,
) {
    let mut lines = submission.problems.clone();
    let files: Vec<String> = submission.files.keys().map(|file| submission.name_of(file)).collect();
    if !broken.is_empty() || (others.is_empty() && !lines.is_empty()) {
        team.state = TeamState::DidNotLoad;
        team.entry = broken.first().map(|(name, _)| name.clone());
        lines.extend(broken.iter().map(|(name, cause)| format!("{name} did not load:\n{cause}")));
    } else if files.is_empty() {
        team.state = TeamState::Missing;
        lines.push("Nothing was handed in.".to_owned());
    } else {
        team.state = TeamState::NoPlayer;
        lines.push(match rule {
            _ if !others.is_empty() => {
                others.into_iter().take(MOST_FILES_NAMED).collect::<Vec<_>>().join(" ")
            }
            EntryRule::Matching(pattern) => {
                format!("No player matches {pattern}. The files are: {}.", listed(&files))
            }
            _ => format!("None of its files can hold a player: {}.", listed(&files)),
        });
    }
    team.reason = Some(lines.join("\n"));
}

/// The text with the team's own paths as the team knows them, and no folder of this machine's.
pub(super) fn from_root(text: &str, root: &Path) -> String {
    without_folders(&text.replace(&*root.join("").to_string_lossy(), ""))
}

fn listed(names: &[String]) -> String {
    let shown = names[..names.len().min(MOST_FILES_NAMED)].join(", ");
    if names.len() > MOST_FILES_NAMED {
        format!("{shown} and {} more", names.len() - MOST_FILES_NAMED)
    } else {
        shown
    }
}
