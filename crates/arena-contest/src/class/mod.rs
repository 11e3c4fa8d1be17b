//! Grading a class: from a download of submissions to a mark and a page for each team.
//!
//! A *submission* is all that one team handed in, and its *entry* is the one file of it that plays.
//! A *reference* is a bot of the teacher's. Read the files in the order of the work:
//!
//! 1. `layout.rs` tells which files are whose, and `roster.rs` adds the teams that have none.
//! 2. `submission.rs` copies and unpacks a team's files, so that the originals never change.
//! 3. `entry.rs` finds its player, or the reason why it has none.
//! 4. `games.rs` plays the games that an earlier run has not.
//! 5. `marks.rs` turns a team's games into its mark, and `grades.rs` gathers the whole class.
//! 6. `pages.rs` and `spreadsheet.rs` show them, and `folder.rs` writes the files.

mod entry;
mod folder;
mod games;
mod grades;
mod layout;
mod marks;
mod pages;
mod replays;
mod roster;
mod spreadsheet;
mod submission;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use game_core::Game;

use self::entry::{Candidates, EntryRule};
use self::folder::OutputFolder;
use self::games::{GameStore, Player};
pub use self::grades::{Grades, Team, TeamState, Verdict};
use self::marks::Marking;
use self::submission::Submission;
use crate::bots::BotSpec;
use crate::conditions::{Conditions, RunOptions, checked_games, has_duels};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::loading::{Loader, sandbox_warning};
use crate::options::GameOptions;

const GAMES_OF_A_PAIR: u32 = 20;
const GAMES_OF_A_TEAM: u32 = 100;
/// A team's players qualify on boards this far after the graded ones.
const QUALIFYING_OFFSET: u64 = 1_000_000_000;

/// A class to be graded. Start from [`new`](Self::new), and set the fields that differ.
#[non_exhaustive]
pub struct Class<O: GameOptions> {
    /// The game's options.
    pub options: O,
    /// A folder or a zip, with a folder, a zip or a file for each team.
    pub source: PathBuf,
    /// The folder for the grades, the pages, and the games that a later run reuses.
    pub out: PathBuf,
    /// A pattern such as `final*.py` that picks each team's file, or `best` to let its players qualify.
    pub entry: Option<String>,
    /// A file that lists the teams, so that those who handed in nothing have a row.
    pub roster: Option<PathBuf>,
    /// The mark that passes. A mark is the share of the points where bots meet and no metric is
    /// named, and otherwise the mean of the metric.
    pub pass_mark: Option<f64>,
    /// How the games are played. The sandbox is on.
    pub run: RunOptions<O::Game>,
}

impl<O: GameOptions> Class<O> {
    /// The submissions in `source`, to be graded into `out`.
    pub fn new(options: O, source: impl Into<PathBuf>, out: impl Into<PathBuf>) -> Self {
        let mut run = RunOptions::default();
        run.host.sandbox = true;
        Self {
            options,
            source: source.into(),
            out: out.into(),
            entry: None,
            roster: None,
            pass_mark: None,
            run,
        }
    }

    /// Plays the games that `out` does not hold yet, and writes the grades and the pages there.
    ///
    /// # Errors
    /// If the options or the download are bad, `cancel` is set, or `out` cannot be written. The games
    /// that were played are kept. What is wrong with one submission is only that team's reason.
    pub fn grade(&self, cancel: &AtomicBool, observer: Observer) -> Result<Grades, Error> {
        let rule = EntryRule::parse(self.entry.as_deref())?;
        let roster = self.roster.as_deref().map(roster::read).transpose()?;
        let folder = OutputFolder::check(&self.out, &self.source)?;
        let loader = Loader::new(self.run.host.clone());
        loader.hide(&[self.source.clone(), self.out.clone()]);
        let game = self.options.class_game(if has_duels(&self.options) { 2 } else { 1 })?;
        let conditions = Conditions::load(&self.options, game, &self.run, &loader, observer)?;
        let marking = Marking::new(&conditions, self.run.metric.is_some(), self.pass_mark)?;
        let boards = self.boards(conditions.is_duel)?;

        let scratch = loader.scratch(&self.options, &conditions.game, observer)?;
        let mut submissions = Submission::copy_all(&self.source, &self.teachers_files(), &scratch)?;
        if let Some(roster) = roster {
            roster.add_absent_teams(&mut submissions, observer)?;
        }
        if submissions.is_empty() {
            return Err(Error::input(format!("{} holds no submission", self.source.display())));
        }
        let mut store =
            GameStore::open(&folder.create()?, &conditions, self.run.seed, cancel, observer)?;
        let all = Candidates::load(
            &submissions,
            &rule,
            &self.options,
            &conditions.game,
            &loader,
            observer,
        )?;

        let mut teams = Vec::new();
        let mut players = Vec::new();
        for (submission, candidates) in submissions.iter().zip(all) {
            let qualify = |players: &[Player<O::Game>]| {
                let games =
                    store.play(players, store.seed.wrapping_add(QUALIFYING_OFFSET), boards)?;
                Ok(marking.best_of(players.len(), &games))
            };
            let (team, player) = candidates.choose(submission, &rule, qualify)?;
            teams.push(team);
            players.extend(player);
        }

        let games = store.play(&players, store.seed, boards)?;
        let mut grades = Grades::new(teams, &games, &marking, &store, self.caveats());
        let replays = replays::worst_games(&grades, &games, &players, &store, &folder);
        if cancel.load(std::sync::atomic::Ordering::Relaxed) {
            return Err(Error::failure("the grading was cancelled"));
        }
        grades.page = pages::of_class(&grades);
        folder.write(&grades, &replays, observer)?;
        observer(Event::Notice(&format!(
            "The grades and the pages are in {}.",
            self.out.display()
        )));
        Ok(grades)
    }

    fn boards(&self, is_duel: bool) -> Result<u32, Error> {
        let usual = if is_duel { GAMES_OF_A_PAIR } else { GAMES_OF_A_TEAM };
        let games = checked_games(self.run.games.unwrap_or(usual))?;
        Ok(if is_duel { games.div_ceil(2) } else { games })
    }

    /// The files that are no submission, even if they lie among them.
    fn teachers_files(&self) -> Vec<PathBuf> {
        let bots = self.run.against.iter().chain(&self.run.opponents);
        let files = bots.flat_map(BotSpec::files).chain(self.roster.clone());
        files.filter_map(|file| file.canonicalize().ok()).collect()
    }

    fn caveats(&self) -> Vec<String> {
        if self.run.host.sandbox {
            return sandbox_warning().into_iter().collect();
        }
        vec![format!("The {} bots ran with no sandbox.", O::Game::NAME)]
    }
}
