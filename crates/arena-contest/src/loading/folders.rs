//! Finding the files in a folder that may hold a bot, and short names for them.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use match_runner::NotLoaded;

use crate::archive::is_archive;
use crate::error::Error;
use crate::files::{has_extension, is_python};
use crate::walk::is_environment;

/// A folder with more is hardly a folder of bots, and each file would be run.
const MAX_FILES: usize = 5000;
const MAX_FOLDERS: usize = 50_000;
const NEVER_BOTS: [&str; 4] = ["setup.py", "conftest.py", "site-packages", "node_modules"];

/// A search through folders, which finds no file twice.
pub(crate) struct FolderSearch {
    /// The game's name, which a copy of its own Python package has too.
    game: &'static str,
    /// The extensions of the game's own bot files.
    extensions: &'static [&'static str],
    seen: HashSet<PathBuf>,
    folders: usize,
    pub(crate) unreadable: Vec<NotLoaded>,
    /// The archives that it came across.
    pub(crate) archives: Vec<PathBuf>,
    /// The folders directly in those that it was given, each of which may be a team's.
    pub(crate) subfolders: Vec<PathBuf>,
}

impl FolderSearch {
    pub(crate) fn new(game: &'static str, extensions: &'static [&'static str]) -> Self {
        Self {
            game,
            extensions,
            seen: HashSet::new(),
            folders: 0,
            unreadable: Vec::new(),
            archives: Vec::new(),
            subfolders: Vec::new(),
        }
    }

    /// Notes a file or a folder, and tells whether it is new.
    pub(crate) fn visit(&mut self, path: &Path) -> bool {
        self.seen.insert(fs::canonicalize(path).unwrap_or_else(|_| path.into()))
    }

    /// The files in `folder` and below it, sorted.
    pub(crate) fn files(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        let mut pending = vec![folder.to_owned()];
        while let Some(path) = pending.pop() {
            let is_folder = path.is_dir();
            if !is_folder && is_archive(&path) {
                self.archives.push(path.clone());
            }
            if !(is_folder || self.may_be_bot(&path)) || !self.visit(&path) {
                continue;
            }
            let mut refuse = |reason: String| {
                self.unreadable.push(NotLoaded::new(path.display().to_string(), reason));
            };
            match is_folder.then(|| sorted_entries(&path)) {
                None if path.to_str().is_none() => refuse("its name is not UTF-8".into()),
                None => files.push(path),
                Some(Err(error)) => refuse(format!("cannot read the folder: {error}")),
                Some(Ok(entries)) => {
                    self.folders += 1;
                    if path.parent() == Some(folder) {
                        self.subfolders.push(path.clone());
                    }
                    pending.extend(entries.into_iter().rev().filter(|it| !self.is_clutter(it)));
                }
            }
            if files.len() > MAX_FILES || self.folders > MAX_FOLDERS {
                return Err(Error::input(format!(
                    "{} has over {MAX_FILES} possible bots or {MAX_FOLDERS} folders: name a smaller one",
                    folder.display()
                )));
            }
        }
        Ok(files)
    }

    /// A broken link counts, so that it is reported. A pipe does not, since reading it would hang.
    fn may_be_bot(&self, path: &Path) -> bool {
        let is_own = has_extension(path, self.extensions);
        (is_own || is_python(path)) && (path.is_file() || !path.exists())
    }

    fn is_clutter(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.starts_with('.')
            || name.starts_with("__")
            || NEVER_BOTS.contains(&&*name)
            || is_environment(path)
            || (name == self.game && path.join("__init__.py").exists())
    }
}

fn sorted_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// What a file may be called, the shortest first. A file that was found below `folder` always
/// keeps its first subfolder, which is likely its author's name.
pub(crate) fn possible_names(file: &Path, folder: Option<&Path>) -> Vec<String> {
    let parts: Vec<_> = file.iter().map(|part| part.to_string_lossy()).collect();
    let below = folder.and_then(|folder| file.strip_prefix(folder).ok());
    let first = parts.len().saturating_sub(below.map_or(1, |path| path.iter().count()));
    let abridged = match &parts[first..] {
        [author, _, .., name] => Some(format!("{author}/{name}")),
        _ => None,
    };
    let endings = (1..=first).rev().map(|from| parts[from..].join("/"));
    abridged.into_iter().chain(endings).chain([file.display().to_string()]).collect()
}

/// For each bot, the first of its possible names that tells it from the others.
pub(crate) fn distinct_names(possible: &[Vec<String>]) -> Vec<String> {
    let mut left: Vec<&[String]> = possible.iter().map(Vec::as_slice).collect();
    loop {
        let mut owners: HashMap<&str, HashSet<Option<&String>>> = HashMap::new();
        for &names in &left {
            owners.entry(&names[0]).or_default().insert(names.last());
        }
        let clashes = |names: &[String]| names.len() > 1 && owners[&*names[0]].len() > 1;
        if !left.iter().any(|names| clashes(names)) {
            return left.iter().map(|names| names[0].clone()).collect();
        }
        for names in left.iter_mut().filter(|names| clashes(names)) {
            *names = &names[1..];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_as_short_as_they_can_be() {
        let files = [
            ("/a/one.py", None, "one.py"),
            ("v1/bot.py", None, "v1/bot.py"),
            ("old/v2/bot.py", None, "v2/bot.py"),
            ("x/ann/work/players/best.py", Some("x"), "ann/best.py"),
            ("x/bob/new/p.py", Some("x/"), "bob/new/p.py"),
            ("x/bob/old/p.py", Some("x/"), "bob/old/p.py"),
            ("./x/cy.py", Some("./x"), "x/cy.py"),
            ("y/cy.py", Some("y"), "y/cy.py"),
        ];
        let possible =
            files.map(|(file, folder, _)| possible_names(file.as_ref(), folder.map(Path::new)));
        assert_eq!(distinct_names(&possible), files.map(|(.., name)| name));
    }
}
