//! What a grading found.

use std::collections::HashSet;
use std::fmt;

use game_core::{Game, Incident};
use match_runner::{Format, Report};
use match_stats::Interval;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::games::{ClassGames, GameStore};
use super::marks::{Marking, Performance};
use crate::results::empty_report;
use crate::table::Table;
use crate::text::printable;

const LONGEST_PAGE_NAME: usize = 60;

/// The grades of a class. `Display` gives the text that the command prints, and `Serialize` gives
/// what it prints with `--json`.
#[non_exhaustive]
pub struct Grades {
    /// Every team, in the order of their names.
    pub teams: Vec<Team>,
    /// The figures of those that played, and of the references, if there were any games.
    pub report: Option<Report>,
    /// How many games this run played.
    pub played: u64,
    /// How many it took from an earlier run.
    pub reused: u64,
    /// The class's page.
    pub page: String,
    pub(super) game: &'static str,
    pub(super) seed: u64,
    pub(super) marking: Marking,
    pub(super) references: Vec<(String, Performance)>,
    pub(super) caveats: Vec<String>,
}

/// One team's row.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Team {
    /// Its name.
    pub team: String,
    /// The file that played or did not load, within the submission.
    pub entry: Option<String>,
    /// Whether it played.
    pub state: TeamState,
    /// Why it did not, or what else to know. It may be the team's own text.
    pub reason: Option<String>,
    /// Its place among the teams, from 1.
    pub rank: Option<usize>,
    /// Its share of the points, or its mean of the metric.
    pub mark: Option<f64>,
    /// The 95% interval of that mark.
    pub mark_ci95: Option<Interval>,
    /// Whether it passed, if there is a pass mark and its entry is not in doubt.
    pub verdict: Option<Verdict>,
    /// Its page, within the output folder.
    pub page: String,
    #[serde(skip)]
    pub(super) performance: Performance,
}

/// What came of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
#[non_exhaustive]
pub enum TeamState {
    /// Its entry played.
    Played,
    /// Nothing was handed in.
    Missing,
    /// No file defines a player.
    NoPlayer,
    /// Several do.
    Ambiguous,
    /// Its player failed to compile or to start, or its archive to open.
    DidNotLoad,
}

/// How a mark stands to the pass mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "String")]
#[non_exhaustive]
pub enum Verdict {
    /// Its whole interval passes.
    Passed,
    /// None of its interval does, or the team has no mark.
    Failed,
    /// More games may tell.
    TooCloseToCall,
}

impl From<TeamState> for String {
    fn from(state: TeamState) -> Self {
        Self::from(match state {
            TeamState::Played => "played",
            TeamState::Missing => "missing",
            TeamState::NoPlayer => "no-player",
            TeamState::Ambiguous => "ambiguous",
            TeamState::DidNotLoad => "did-not-load",
        })
    }
}

impl From<Verdict> for String {
    fn from(verdict: Verdict) -> Self {
        Self::from(match verdict {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::TooCloseToCall => "too close to call",
        })
    }
}

impl Team {
    pub(super) fn new(name: &str) -> Self {
        Self {
            team: name.to_owned(),
            entry: None,
            state: TeamState::Missing,
            reason: None,
            rank: None,
            mark: None,
            mark_ci95: None,
            verdict: None,
            page: String::new(),
            performance: Performance::default(),
        }
    }

    /// The reason in one line, which for a traceback names the error and quotes no code.
    pub(super) fn short_reason(&self) -> String {
        let reason = self.reason.as_deref().unwrap_or_default();
        let Some((before, cause)) = reason.split_once(":\n") else {
            return reason.replace('\n', " ");
        };
        let names_error = |line: &&str| {
            !line.starts_with(' ') && ["rror", "xception"].iter().any(|word| line.contains(word))
        };
        let error =
            cause.lines().find(names_error).or(cause.lines().rfind(|line| !line.starts_with(' ')));
        format!("{}: {}", before.replace('\n', " "), error.unwrap_or_default())
    }

    fn set_performance(&mut self, performance: Performance, marking: &Marking) {
        self.mark = performance.mark.map(|mark| mark.mean);
        self.mark_ci95 = performance.mark.and_then(|mark| mark.ci95);
        let note = match performance.games {
            0 => Some("It had no rival: name one with --against.".to_owned()),
            _ if self.mark.is_none() => Some(format!(
                "It did not finish every game, so its {} would mislead.",
                marking.name()
            )),
            _ => performance.incidents.first().map(|(_, incident)| fault_note(incident)),
        };
        let notes: Vec<String> = self.reason.take().into_iter().chain(note).collect();
        self.reason = Some(notes.join(" ")).filter(|notes| !notes.is_empty());
        self.performance = performance;
    }
}

impl Grades {
    pub(super) fn new<G: Game>(
        mut teams: Vec<Team>,
        games: &ClassGames,
        marking: &Marking,
        store: &GameStore<G>,
        caveats: Vec<String>,
    ) -> Self {
        let references = &store.conditions.references;
        let playing: Vec<&mut Team> =
            teams.iter_mut().filter(|team| team.state == TeamState::Played).collect();
        let mut performances =
            marking.performances(playing.len() + references.len(), games).into_iter();
        for (team, performance) in playing.into_iter().zip(&mut performances) {
            team.set_performance(performance, marking);
        }
        let names = references.iter().map(|reference| reference.name().to_owned());

        let merits: Vec<f64> = teams.iter().map(|team| marking.merit(&team.performance)).collect();
        let mut page_names = HashSet::new();
        for (team, merit) in teams.iter_mut().zip(&merits) {
            // Equal results give marks that differ only by rounding.
            let better = merits.iter().filter(|&other| other - merit > 1e-9).count();
            team.rank = team.mark.map(|_| better + 1);
            let is_open = team.state == TeamState::Ambiguous
                || (team.state == TeamState::Played && team.performance.games == 0);
            team.verdict = marking.verdict(team.performance.mark).filter(|_| !is_open);
            team.page = page_name(&team.team, &mut page_names);
        }
        Self {
            teams,
            report: games.report.clone(),
            played: store.played,
            reused: store.reused,
            page: String::new(),
            game: G::NAME,
            seed: store.seed,
            marking: *marking,
            references: names.zip(performances).collect(),
            caveats,
        }
    }

    /// The teams with a mark, the best first, and then the others.
    pub(super) fn ranked(&self) -> Vec<&Team> {
        let mut teams: Vec<&Team> = self.teams.iter().collect();
        teams.sort_by_key(|team| team.rank.unwrap_or(usize::MAX));
        teams
    }

    pub(super) fn playing(&self) -> impl Iterator<Item = &Team> {
        self.teams.iter().filter(|team| team.state == TeamState::Played)
    }

    pub(super) fn interval_text(&self, interval: Option<Interval>) -> String {
        let text = |interval: Interval| {
            format!("{} to {}", self.marking.text(interval.low), self.marking.text(interval.high))
        };
        interval.map(text).unwrap_or_default()
    }

    /// What a mark is, and what passes.
    pub(super) fn key(&self) -> String {
        let passing = self
            .marking
            .pass_mark
            .map(|mark| format!(" The pass mark is {}.", self.marking.text(mark)));
        format!("A mark is a team's {}.{}", self.marking.name(), passing.unwrap_or_default())
    }

    /// The headings, and a row for each team, the best first.
    pub(super) fn table(&self) -> (Vec<&'static str>, Vec<Vec<String>>) {
        let has_verdicts = self.marking.pass_mark.is_some();
        let mut heads = vec!["team", "state", "rank", "mark", "95% interval", "faults"];
        heads.extend(has_verdicts.then_some("verdict"));
        let row = |team: &Team| {
            let has_played = team.state == TeamState::Played;
            let mut row = vec![
                team.team.clone(),
                team.state.into(),
                team.rank.map(|rank| rank.to_string()).unwrap_or_default(),
                team.mark.map(|mark| self.marking.text(mark)).unwrap_or_default(),
                self.interval_text(team.mark_ci95),
                if has_played {
                    team.performance.faults.total().to_string()
                } else {
                    String::new()
                },
            ];
            row.extend(has_verdicts.then(|| team.verdict.map(String::from).unwrap_or_default()));
            row
        };
        (heads, self.ranked().into_iter().map(row).collect())
    }

    /// Each reference's name, mark and interval.
    pub(super) fn reference_rows(&self) -> Vec<Vec<String>> {
        let row = |(name, performance): &(String, Performance)| {
            let mark = performance.mark?;
            Some(vec![name.clone(), self.marking.text(mark.mean), self.interval_text(mark.ci95)])
        };
        self.references.iter().filter_map(row).collect()
    }
}

/// It quotes nothing of the cause, which may show the team's code.
fn fault_note(incident: &Incident) -> String {
    let was_denied = incident.cause.contains("Permission denied");
    let hint = if was_denied { ", at something that it may not do in a sandbox" } else { "" };
    format!("Its first fault: {}{hint}.", incident.fault)
}

/// A path that any system takes, and that differs from those `taken` in more than its case.
fn page_name(team: &str, taken: &mut HashSet<String>) -> String {
    let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
    let stem: String = team.chars().map(safe).take(LONGEST_PAGE_NAME).collect();
    let mut name = stem.clone();
    let mut copy = 1;
    while !taken.insert(name.to_lowercase()) {
        copy += 1;
        name = format!("{stem}-{copy}");
    }
    format!("teams/{name}.html")
}

impl fmt::Display for Grades {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { game, seed, played, reused, .. } = self;
        let teams = self.teams.len();
        writeln!(
            out,
            "{game}: {teams} teams, {played} games played and {reused} reused, seed {seed}\n"
        )?;
        let (heads, rows) = self.table();
        let mut table = Table::new(2);
        table.row(heads);
        rows.into_iter().for_each(|row| table.row(row));
        write!(out, "{table}\n\n{}", self.key())?;
        for row in self.reference_rows() {
            write!(out, "\nThe reference {} has {}.", printable(&row[0]), row[1])?;
        }
        let with_reasons: Vec<&Team> =
            self.teams.iter().filter(|team| team.reason.is_some()).collect();
        if !with_reasons.is_empty() {
            writeln!(out)?;
        }
        for team in with_reasons {
            write!(out, "\n{}: {}", printable(&team.team), printable(&team.short_reason()))?;
        }
        self.caveats.iter().try_for_each(|caveat| write!(out, "\nCaveat: {caveat}"))
    }
}

impl Serialize for Grades {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut whole = match &self.report {
            Some(report) => json!(report),
            None => empty_report(self.game, Format::RoundRobin, self.seed, 0),
        };
        whole["played"] = self.played.into();
        whole["reused"] = self.reused.into();
        whole["caveats"] = json!(self.caveats);
        whole["teams"] = json!(self.teams);
        whole.serialize(serializer)
    }
}
