//! The output folder, in which nothing of the teacher's own is ever replaced.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::grades::Grades;
use super::replays::WorstGame;
use super::{pages, spreadsheet};
use crate::error::Error;
use crate::event::{Event, Observer};
use crate::identity::fingerprint;

/// The subfolder for what only the next run reads.
const STATE: &str = ".arena-class";
/// In it: the fingerprint of each file that the last run wrote.
const WRITTEN: &str = "written.json";

pub(super) struct OutputFolder(PathBuf);

impl OutputFolder {
    /// Refuses a folder among the submissions, or one whose files of our names are not ours.
    pub(super) fn check(folder: &Path, source: &Path) -> Result<Self, Error> {
        let real_source = source.canonicalize().map_err(Error::cannot("read", source))?;
        let absolute = std::path::absolute(folder).map_err(Error::cannot("write", folder))?;
        let nearest = absolute.ancestors().find_map(|above| above.canonicalize().ok());
        if nearest.is_some_and(|real| real.starts_with(&real_source)) {
            return Err(Error::input(format!(
                "{} is among the submissions, which are never changed: name a folder outside {}",
                folder.display(),
                source.display()
            )));
        }
        let ours = ["index.html", "grades.csv", "teams"].map(|name| folder.join(name));
        match ours.iter().find(|path| path.exists() && !folder.join(STATE).is_dir()) {
            Some(path) => Err(Error::input(format!(
                "{} is not from an earlier run, so it is left as it is: name another folder for --out",
                path.display()
            ))),
            None => Ok(Self(folder.to_owned())),
        }
    }

    /// Makes the folder, and gives the path of its games.
    pub(super) fn create(&self) -> Result<PathBuf, Error> {
        for name in [STATE, "teams"] {
            fs::create_dir_all(self.0.join(name)).map_err(Error::cannot("write", &self.0))?;
        }
        Ok(self.0.join(STATE).join("games.jsonl"))
    }

    pub(super) fn replay_path(&self, key: &str, seat: usize) -> PathBuf {
        self.0.join(STATE).join(format!("{key}-{seat}.replay"))
    }

    /// Writes the grades and the pages, and removes the pages of teams that are gone.
    pub(super) fn write(
        &self,
        grades: &Grades,
        worst_games: &[WorstGame],
        observer: Observer,
    ) -> Result<(), Error> {
        let mut files = BTreeMap::new();
        files.insert("index.html".to_owned(), grades.page.clone());
        files.insert("grades.csv".to_owned(), spreadsheet::render(grades).map_err(Error::failure)?);
        for team in &grades.teams {
            files.insert(team.page.clone(), pages::of_team(grades, team, worst_games));
        }

        let list = self.0.join(STATE).join(WRITTEN);
        let earlier = fs::read(&list).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let earlier: BTreeMap<String, String> = earlier.unwrap_or_default();
        let is_untouched = |name: &String| {
            fingerprint::of_bytes_in(&self.0.join(name)).ok().as_ref() == earlier.get(name)
        };
        for name in earlier.keys().filter(|name| !files.contains_key(*name) && is_untouched(name)) {
            let _ = fs::remove_file(self.0.join(name));
        }
        let mut written = BTreeMap::new();
        for (name, text) in &files {
            let path = self.0.join(name);
            if path.exists() && !is_untouched(name) {
                let copy = set_aside(&path).map_err(Error::cannot("rename", &path))?;
                observer(Event::Warning(&format!(
                    "{name} had been edited, and is kept as {}",
                    copy.display()
                )));
            }
            store(&path, text).map_err(Error::cannot("write", &path))?;
            written.insert(name, fingerprint::of_text(text));
        }
        store(&list, &serde_json::json!(written).to_string()).map_err(Error::cannot("write", &list))
    }
}

fn store(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}

/// Renames `grades.csv` to the first free name such as `grades.edited-1.csv`.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().display();
    let mut names = (1..).map(|copy| path.with_extension(format!("edited-{copy}.{extension}")));
    let copy = names.find(|copy| !copy.exists()).ok_or(io::ErrorKind::AlreadyExists)?;
    fs::rename(path, &copy)?;
    Ok(copy)
}
