//! Finding a Java player, and the sources that belong to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use bot_host::JavaAdapter;

use super::source::JavaFile;
use crate::archive::{Allowance, is_zip, unpack};
use crate::error::Error;
use crate::files::has_extension;
use crate::walk::{files_below, relative};

const MAX_SOURCES: usize = 1000;

/// One player's sources, without the platform's.
pub(crate) struct Project {
    /// The player comes first.
    pub(super) files: Vec<JavaFile>,
}

pub(crate) fn may_be_project(path: &Path) -> bool {
    path.is_dir() || has_extension(path, &["java", "zip"])
}

/// The files below `folder` that hold a player.
pub(crate) fn players_in(folder: &Path, adapter: &JavaAdapter) -> Result<Vec<PathBuf>, Error> {
    let mut by_project: BTreeMap<PathBuf, Vec<(bool, PathBuf)>> = BTreeMap::new();
    for path in files_below(folder).map_err(Error::cannot("read", folder))? {
        if is_java(&path)
            && let Ok(file) = JavaFile::read(&path)
            && file.implements(adapter.interface)
        {
            let root = source_root(&path, &file).unwrap_or_else(|| path.with_file_name(""));
            by_project.entry(root).or_default().push((file.package == adapter.package, path));
        }
    }
    let mut players = Vec::new();
    for found in by_project.into_values() {
        // Beside a player in a package of its own, the platform's is only an opponent for practice.
        let has_own_package = found.iter().any(|&(is_in_platform, _)| !is_in_platform);
        let kept =
            found.into_iter().filter(|&(is_in_platform, _)| !(is_in_platform && has_own_package));
        players.extend(kept.map(|(_, path)| path));
    }
    Ok(players)
}

impl Project {
    /// The project of a player's file, or of the one player in a folder or a zip.
    pub(crate) fn read(path: &Path, adapter: &JavaAdapter) -> Result<Self, Error> {
        if path.is_dir() {
            return Self::of_player(&only_player(path, adapter)?, adapter);
        }
        if !is_zip(path) {
            return Self::of_player(path, adapter);
        }
        let folder = tempfile::tempdir().map_err(Error::failure)?;
        unpack(path, folder.path(), &mut { Allowance::TEAM })
            .map_err(Error::cannot("unpack", path))?;
        Self::read(folder.path(), adapter)
    }

    fn of_player(path: &Path, adapter: &JavaAdapter) -> Result<Self, Error> {
        let player = JavaFile::read(path)?;
        let path = std::path::absolute(path).map_err(Error::input)?;
        let folder = path.with_file_name("");
        let neighbours = match source_root(&path, &player) {
            Some(root) => files_below(&root),
            None => fs::read_dir(&folder)
                .map(|entries| entries.flatten().map(|entry| entry.path()).collect()),
        };
        let mut neighbours = neighbours.map_err(Error::cannot("read", &folder))?;
        neighbours.retain(|path| is_java(path) && !path.is_symlink());
        if neighbours.len() > MAX_SOURCES {
            return Err(Error::input(format!("it has over {MAX_SOURCES} Java files")));
        }
        // Of two files with the same class, the one nearer the root is less likely to be a backup.
        neighbours.sort_by_key(|path| (path.iter().count(), path.clone()));

        let ours = adapter.sources.iter().map(|&text| JavaFile::parse(text.to_owned(), ""));
        let mut taken: Vec<String> = ours.map(|file| file.full_name()).collect();
        taken.extend([player.full_name(), "module-info".to_owned()]);
        let mut files = vec![player];
        for file in neighbours.iter().filter_map(|path| JavaFile::read(path).ok()) {
            if !taken.contains(&file.full_name()) {
                taken.push(file.full_name());
                files.push(file);
            }
        }
        Ok(Self { files })
    }

    /// All that the compiler is given, as one text.
    pub(crate) fn contents(&self) -> String {
        self.files.iter().map(|file| format!("{}\0{}\0", file.path(), file.text)).collect()
    }
}

fn only_player(folder: &Path, adapter: &JavaAdapter) -> Result<PathBuf, Error> {
    match &players_in(folder, adapter)?[..] {
        [] => Err(Error::input(format!("no Java class in it implements {}", adapter.interface))),
        [only] => Ok(only.clone()),
        several => {
            let names: Vec<String> = several.iter().map(|path| relative(path, folder)).collect();
            Err(Error::input(format!("it has several players, so name one: {}", names.join(", "))))
        }
    }
}

pub(crate) fn is_java(path: &Path) -> bool {
    has_extension(path, &["java"])
}

/// The folder above those that the file's package names, if it lies in such folders.
fn source_root(path: &Path, file: &JavaFile) -> Option<PathBuf> {
    let folders: PathBuf = file.package.split('.').collect();
    let is_in_place = !file.package.is_empty() && path.parent()?.ends_with(&folders);
    path.ancestors().nth(folders.iter().count() + 1).filter(|_| is_in_place).map(Path::to_owned)
}
