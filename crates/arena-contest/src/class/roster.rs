//! The list of a class's teams: a name on each line, or a table as a spreadsheet saves it.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::submission::Submission;
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::files::read_text;

const FILE_LIMIT_MB: u64 = 1;
const MAX_ROWS: usize = 5000;
const MOST_TITLE_ROWS: usize = 10;
/// The headings of columns that may name a team, the likeliest first, as [`words`] gives them.
const NAME_HEADINGS: [&str; 15] = [
    "team",
    "teams",
    "team name",
    "group",
    "groups",
    "group name",
    "equipe",
    "full name",
    "github username",
    "name",
    "nom",
    "student",
    "username",
    "login",
    "identifier",
];
const FIRST_NAMES: [&str; 2] = ["first name", "prenom"];
const LAST_NAMES: [&str; 4] = ["last name", "surname", "nom", "nom de famille"];

/// Each way to read the file, the likeliest first: a name for each row, which may be empty.
pub(super) struct Roster {
    readings: Vec<Vec<String>>,
    /// Whether the likeliest is known to hold names, even if no submission matches.
    is_sure: bool,
}

pub(super) fn read(path: &Path) -> Result<Roster, Error> {
    let text = read_text(path, FILE_LIMIT_MB)?;
    Roster::parse(&text)
        .map_err(|cause| Error::input(format!("cannot read {}: {cause}", path.display())))
}

impl Roster {
    fn parse(text: &str) -> Result<Self, String> {
        let mut rows = rows(text).map_err(|error| error.to_string())?;
        if rows.len() > MAX_ROWS {
            return Err(format!("it has over {MAX_ROWS} rows"));
        }
        // A title or a note may stand above the headings.
        let titles = rows
            .iter()
            .take(MOST_TITLE_ROWS)
            .position(|row| row.iter().any(|cell| is_heading(cell)));
        rows.drain(..titles.unwrap_or(0));
        let Some(first) = rows.first() else { return Err("it names no team".to_owned()) };
        let headings: Vec<String> = first.iter().map(|cell| words(cell).join(" ")).collect();
        let find = |known: &[&str]| {
            known.iter().find_map(|name| headings.iter().position(|it| it == name))
        };
        let mut choices: Vec<Vec<usize>> =
            NAME_HEADINGS.iter().filter_map(|name| Some(vec![find(&[name])?])).collect();
        if let Some(both) = find(&FIRST_NAMES).zip(find(&LAST_NAMES)) {
            choices.insert(0, vec![both.0, both.1]);
        }
        let has_headings = !choices.is_empty();
        let columns = rows.iter().map(Vec::len).max().unwrap_or(1).min(50);
        if !has_headings {
            choices.push((0..columns).collect());
        }
        choices.extend((0..columns).map(|column| vec![column]));

        let body = &rows[usize::from(has_headings)..];
        let reading = |columns: &Vec<usize>| body.iter().map(|row| joined(row, columns)).collect();
        Ok(Self {
            readings: choices.iter().map(reading).collect(),
            is_sure: has_headings || columns == 1,
        })
    }

    /// Adds each team that has no submission, by the reading that matches the most submissions.
    pub(super) fn add_absent_teams(
        &self,
        submissions: &mut Vec<Submission>,
        observer: Observer,
    ) -> Result<(), Error> {
        let teams: Vec<Name> =
            submissions.iter().map(|submission| Name::new(&submission.team)).collect();
        let matches = |reading: &&Vec<String>| {
            let names: Vec<Name> = reading.iter().map(|name| Name::new(name)).collect();
            teams.iter().filter(|team| names.iter().any(|name| team.is(name))).count()
        };
        let Some(best) = self.readings.iter().rev().max_by_key(matches) else { return Ok(()) };
        if matches(&best) == 0 && !self.is_sure {
            return Err(Error::input(
                "no column of the roster names the submissions: head the right one `team`",
            ));
        }

        let mut listed: Vec<Name> = Vec::new();
        let mut absent = Vec::new();
        for (row, text) in best.iter().enumerate() {
            // A student who never linked an account has only another column.
            let others = self.readings.iter().map(|reading| &reading[row]);
            let Some(text) = [text].into_iter().chain(others).find(|text| !words(text).is_empty())
            else {
                continue;
            };
            let name = Name::new(text);
            if !listed.iter().any(|other| other.sorted == name.sorted)
                && !teams.iter().any(|team| team.is(&name))
            {
                absent.push(Submission::absent(text.clone()));
            }
            listed.push(name);
        }
        for (team, submission) in teams.iter().zip(submissions.iter()) {
            if !listed.iter().any(|name| team.is(name)) {
                observer(Event::Warning(&format!("{} is not on the roster", submission.team)));
            }
        }
        submissions.extend(absent);
        submissions.sort_by(|a, b| a.team.cmp(&b.team));
        Ok(())
    }
}

fn is_heading(cell: &str) -> bool {
    let heading = words(cell).join(" ");
    NAME_HEADINGS.iter().chain(&FIRST_NAMES).any(|known| *known == heading)
}

fn rows(text: &str) -> csv::Result<Vec<Vec<String>>> {
    let last_line = text.lines().rfind(|line| !words(line).is_empty()).unwrap_or_default();
    let delimiter = [b'\t', b';'].into_iter().find(|&byte| last_line.contains(char::from(byte)));
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(delimiter.unwrap_or(b','))
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All);
    let mut rows = Vec::new();
    for record in reader.from_reader(text.as_bytes()).records() {
        rows.push(record?.iter().map(str::to_owned).collect::<Vec<_>>());
    }
    rows.retain(|row| !words(&row.concat()).is_empty() && words(&row[0]) != ["total"]);
    Ok(rows)
}

fn joined(row: &[String], columns: &[usize]) -> String {
    let cells: Vec<&str> =
        columns.iter().filter_map(|&column| Some(row.get(column)?.as_str())).collect();
    cells.join(" ").trim().to_owned()
}

/// A name, apart from its case, its accents and its punctuation.
struct Name {
    lower: String,
    sorted: Vec<String>,
}

impl Name {
    fn new(text: &str) -> Self {
        let mut sorted = words(text);
        sorted.sort();
        Self { lower: text.to_lowercase(), sorted }
    }

    /// GitHub Classroom puts the assignment's name before the student's.
    fn is(&self, listed: &Self) -> bool {
        let is_clone =
            self.lower.strip_suffix(&listed.lower).is_some_and(|start| start.ends_with('-'));
        !listed.sorted.is_empty() && (self.sorted == listed.sorted || is_clone)
    }
}

fn words(text: &str) -> Vec<String> {
    let plain: String =
        text.to_lowercase().nfd().filter(|&letter| !is_combining_mark(letter)).collect();
    plain
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn each_usual_roster_adds_only_the_absent_team() {
    for (text, present, absent) in [
        ("ann\n\nbob\n", "ann", "bob"),
        ("Team\nAnn\nbob\nbob", "ann", "bob"),
        ("Lée, Ann\nRay, Bob\n", "Ann Lee", "Ray Bob"),
        ("First name;Last name;Email\nAnn;Lee;a@x\nBob;Ray;b@x", "Ann Lee", "Bob Ray"),
        ("identifier,github_username,name\n1,ann-l,Ann\n2,,Bob", "maze-ann-l", "Bob"),
        ("Class of 2027\n\nTeam;Mark\nann;1\nbob;2\nTotal;3", "ann", "bob"),
        ("7\tann\n8\tbob", "ann", "bob"),
    ] {
        let mut submissions = vec![Submission::absent(present.to_owned())];
        Roster::parse(text)
            .unwrap()
            .add_absent_teams(&mut submissions, &|event| panic!("{event:?}"))
            .unwrap();
        submissions.retain(|submission| submission.team != present);
        assert_eq!(submissions.iter().map(|it| &it.team).collect::<Vec<_>>(), [absent], "{text}");
    }
}

#[test]
fn a_damaged_roster_is_read_or_refused() {
    let samples = ["Team;Email\nann;a\n\"b;c\";b\n", "7,ann\n8,bob\n", "ann\nZoé\n"];
    mangle::fuzz(&samples, 2000, |bytes| {
        let mut submissions = vec![Submission::absent("ann".to_owned())];
        let Ok(roster) = Roster::parse(&String::from_utf8_lossy(bytes)) else { return false };
        let outcome = roster.add_absent_teams(&mut submissions, &|_| {});
        assert!(submissions.iter().all(|submission| !submission.team.is_empty()));
        outcome.is_ok()
    });
}
