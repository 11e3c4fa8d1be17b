//! Which files of a download are whose.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;

use crate::files::name_of;
use crate::walk::is_clutter;

/// Moodle names a submission `NAME_NUMBER_assignsubmission_KIND_`, and may add the file's own name.
const MOODLE_MARK: &str = "_assignsubmission_";
/// What GitHub Classroom calls the folder of an assignment's clones.
const CLASSROOM_ENDING: &str = "-submissions";
const NEVER_TEAMS: [&str; 4] = ["readme", "license", "thumbs", "desktop"];

/// A file or a folder that a team handed in.
pub(super) struct Part {
    pub(super) path: PathBuf,
    /// The name that its author gave it.
    pub(super) name: String,
}

/// Each team with its parts, in the order of their names. `ignored` are resolved paths.
pub(super) fn teams(
    folder: &Path,
    was_zipped: bool,
    ignored: &[PathBuf],
) -> io::Result<Vec<(String, Vec<Part>)>> {
    let mut paths = entries(folder)?;
    paths.retain(|path| path.canonicalize().map_or(true, |real| !ignored.contains(&real)));
    if let [only] = &paths[..]
        && only.is_dir()
        && !only.is_symlink()
        && !name_of(only).contains(MOODLE_MARK)
        && (was_zipped || name_of(only).ends_with(CLASSROOM_ENDING))
    {
        return teams(only, false, ignored);
    }

    let mut teams: BTreeMap<(String, Option<String>), Vec<Part>> = BTreeMap::new();
    for path in paths {
        let name = name_of(&path);
        let (team, number, own_name) = match moodle_parts(&name) {
            Some((team, number, own_name)) => (team, Some(number.to_owned()), own_name),
            None if path.is_dir() => (&*name, None, &*name),
            None => (stem(&name), None, &*name),
        };
        // macOS stores an accent apart from its letter.
        let key = (team.nfc().collect(), number);
        teams.entry(key).or_default().push(Part { name: own_name.to_owned(), path });
    }

    let names: Vec<String> = teams.keys().map(|(name, _)| name.clone()).collect();
    let distinct_name = |name: String, number: Option<String>| match number {
        Some(number) if names.iter().filter(|other| **other == name).count() > 1 => {
            format!("{name} ({number})")
        }
        _ => name,
    };
    Ok(teams
        .into_iter()
        .map(|((name, number), parts)| (distinct_name(name, number), parts))
        .collect())
}

fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = name_of(&path);
        let is_note = path.is_file() && NEVER_TEAMS.contains(&&*stem(&name).to_lowercase());
        if !name.starts_with('.') && !is_clutter(&name) && !is_note {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

pub(super) fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem.trim_end_matches(".tar"))
}

/// The student's name, Moodle's number for them, and the file's own name if there is one.
fn moodle_parts(name: &str) -> Option<(&str, &str, &str)> {
    let (who, what) = name.split_once(MOODLE_MARK)?;
    let (student, number) = who.rsplit_once('_')?;
    let own_name = what.split_once('_').map_or("", |(_kind, own_name)| own_name);
    Some((student, number, own_name))
}

#[test]
fn each_of_moodles_layouts_gives_the_students_names() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "Ann Lee_12_assignsubmission_file_",
        "Bo_13_assignsubmission_file",
        "Bo_14_assignsubmission_onlinetext_",
    ] {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    for name in [
        "Cy_Ng_15_assignsubmission_file_my_bot.py",
        "Cy_Ng_15_assignsubmission_file_a.py",
        "dee.tar.gz",
        "README.md",
    ] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let teams = teams(folder.path(), true, &[]).unwrap();
    let names: Vec<&str> = teams.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["Ann Lee", "Bo (13)", "Bo (14)", "Cy_Ng", "dee"]);
    assert_eq!(teams[3].1.iter().map(|part| &part.name).collect::<Vec<_>>(), ["a.py", "my_bot.py"]);
}
