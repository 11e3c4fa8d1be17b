//! A private copy of all that one team handed in, with its archives unpacked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use match_runner::MAX_ENTRANTS;

use super::layout::{self, Part, stem};
use crate::archive::{Allowance, is_archive, is_zip, unpack};
use crate::error::Error;
use crate::files::{has_extension, name_of};
use crate::identity::{fingerprint, imported_files};
use crate::walk::{files_below, relative};

/// How deep zips may lie in one another.
const MAX_NESTING: usize = 3;
/// What a team writes for its teacher, and no player reads.
const DOCUMENTS: [&str; 7] = ["pdf", "doc", "docx", "odt", "pptx", "md", "html"];

pub(super) struct Submission {
    pub(super) team: String,
    /// The folder of the copy. The one above it holds nothing else.
    pub(super) root: PathBuf,
    /// Each file, with the fingerprint of its bytes.
    pub(super) files: BTreeMap<PathBuf, String>,
    /// A sentence for each part that could not be opened.
    pub(super) problems: Vec<String>,
}

impl Submission {
    /// Copies each team's files from `source` into a folder of its own below `scratch`.
    pub(super) fn copy_all(
        source: &Path,
        ignored: &[PathBuf],
        scratch: &Path,
    ) -> Result<Vec<Self>, Error> {
        let is_zipped = !source.is_dir();
        let folder = if is_zipped { scratch.join("download") } else { source.to_owned() };
        if is_zipped {
            unpack(source, &folder, &mut { Allowance::CLASS })
                .map_err(Error::cannot("unpack", source))?;
        }
        let teams =
            layout::teams(&folder, is_zipped, ignored).map_err(Error::cannot("read", source))?;
        if teams.len() > MAX_ENTRANTS {
            return Err(Error::input(format!(
                "{} has over {MAX_ENTRANTS} teams",
                source.display()
            )));
        }
        let mut submissions = Vec::new();
        for (number, (team, parts)) in teams.into_iter().enumerate() {
            // A bot may import from the folders above its own, where a number is no module's name.
            let name = parts.iter().find(|part| part.path.is_dir()).map(|part| name_of(&part.path));
            let root =
                scratch.join(number.to_string()).join(name.as_deref().unwrap_or("submission"));
            fs::create_dir_all(&root).map_err(Error::cannot("write", &root))?;
            submissions.push(Self::copy(team, &parts, root));
        }
        Ok(submissions)
    }

    pub(super) fn absent(team: String) -> Self {
        Self { team, root: PathBuf::new(), files: BTreeMap::new(), problems: Vec::new() }
    }

    fn copy(team: String, parts: &[Part], root: PathBuf) -> Self {
        let mut submission = Self { root, ..Self::absent(team) };
        let mut allowance = Allowance::TEAM;
        let copied = parts.iter().try_for_each(|part| submission.copy_part(part, &mut allowance));
        let listed = copied.and_then(|()| submission.unpack_archives(&mut allowance));
        match listed.and_then(with_fingerprints) {
            Ok(files) => submission.files = files,
            Err(cause) => {
                submission.problems.push(format!("The submission cannot be opened: {cause}."));
            }
        }
        submission
    }

    fn copy_part(&self, part: &Part, allowance: &mut Allowance) -> io::Result<()> {
        let copies = if part.path.is_dir() {
            let files = files_below(&part.path)?;
            files.into_iter().map(|file| (relative(&file, &part.path), file)).collect()
        } else if part.path.is_file() {
            vec![(name_of(Path::new(&part.name)), part.path.clone())]
        } else {
            Vec::new()
        };
        for (_, original) in &copies {
            allowance.spend(original.metadata()?.len())?;
        }
        for (name, original) in copies {
            let copy = self.root.join(name);
            fs::create_dir_all(copy.with_file_name(""))?;
            io::copy(&mut fs::File::open(original)?, &mut fs::File::create(copy)?)?;
        }
        Ok(())
    }

    /// Unpacks each zip into a folder beside it, and gives all the files.
    fn unpack_archives(&mut self, allowance: &mut Allowance) -> io::Result<Vec<PathBuf>> {
        let mut seen = Vec::new();
        for depth in 0..=MAX_NESTING {
            let mut archives = files_below(&self.root)?;
            archives.retain(|file| is_archive(file) && !seen.contains(file));
            for archive in archives {
                let outcome = if !is_zip(&archive) {
                    Err(io::Error::other("only zips are opened"))
                } else if depth == MAX_NESTING {
                    Err(io::Error::other("it lies too deep in other zips"))
                } else {
                    unpack_beside(&archive, allowance)
                };
                if let Err(cause) = outcome {
                    self.problems
                        .push(format!("{} was not unpacked: {cause}.", self.name_of(&archive)));
                }
                seen.push(archive);
            }
        }
        files_below(&self.root)
    }

    pub(super) fn name_of(&self, file: &Path) -> String {
        relative(file, &self.root)
    }

    /// A digest of all its files. A zip counts by what came out of it, so packing the same files
    /// again changes nothing.
    pub(super) fn fingerprint(&self) -> String {
        self.digest(&self.root, |_| true)
    }

    /// A digest of all that a Python player may use: the files in its folder and below, and the
    /// modules that it imports. Two players with the same digest are copies of one another.
    pub(super) fn fingerprint_of_player(&self, player: &Path) -> String {
        let folder = player.with_file_name("");
        let namesakes = self.files.keys().filter(|file| file.file_name() == player.file_name());
        let mut copies_below: Vec<PathBuf> =
            namesakes.map(|file| file.with_file_name("")).collect();
        copies_below.retain(|other| other.starts_with(&folder) && *other != folder);
        let may_be_used = |file: &Path| {
            !has_extension(file, &DOCUMENTS)
                && !copies_below.iter().any(|copy| file.starts_with(copy))
        };
        let mut text = name_of(player) + &self.digest(&folder, may_be_used);
        for module in imported_files(player) {
            text += &fingerprint::of_bytes_in(&module).unwrap_or_default();
        }
        text
    }

    fn digest(&self, folder: &Path, counts: impl Fn(&Path) -> bool) -> String {
        let mut list = String::new();
        for (file, fingerprint) in &self.files {
            if file.starts_with(folder) && !is_zip(file) && counts(file) {
                list += &format!("{} {fingerprint}\n", relative(file, folder));
            }
        }
        fingerprint::of_text(&list)
    }
}

fn with_fingerprints(files: Vec<PathBuf>) -> io::Result<BTreeMap<PathBuf, String>> {
    let mut fingerprints = BTreeMap::new();
    for file in files {
        let fingerprint = fingerprint::of_bytes_in(&file)?;
        fingerprints.insert(file, fingerprint);
    }
    Ok(fingerprints)
}

fn unpack_beside(zip: &Path, allowance: &mut Allowance) -> io::Result<()> {
    let name = name_of(zip);
    let mut folder = zip.with_file_name(
        Some(stem(&name).trim_matches('.')).filter(|stem| !stem.is_empty()).unwrap_or("zip"),
    );
    // What the team also handed in unpacked is not replaced.
    while folder.exists() {
        folder.as_mut_os_string().push("_zip");
    }
    unpack(zip, &folder, allowance).inspect_err(|_| drop(fs::remove_dir_all(&folder)))
}

#[test]
fn a_download_with_damaged_names_gives_distinct_teams_that_keep_to_their_folders() {
    use crate::archive::tests::zipped;

    let names = "Ann Lee_7_assignsubmission_file_/a.zip\nBob_8_assignsubmission_file_a.zip\ncy.zip\ncy/x/y.zip";
    let inner = zipped(&[("me.py", b"")]);
    mangle::fuzz(&[names], 300, |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let names: std::collections::BTreeSet<&str> = text.lines().collect();
        let entries: Vec<(&str, &[u8])> =
            names.into_iter().map(|name| (name, &inner[..])).collect();
        let scratch = tempfile::tempdir().unwrap();
        let download = scratch.path().join("download.zip");
        fs::write(&download, zipped(&entries)).unwrap();
        let Ok(submissions) = Submission::copy_all(&download, &[], scratch.path()) else {
            return false;
        };
        for (number, submission) in submissions.iter().enumerate() {
            let own_folder = scratch.path().join(number.to_string());
            assert!(submission.files.keys().all(|file| file.starts_with(&own_folder)));
            assert!(submissions[..number].iter().all(|other| other.team != submission.team));
        }
        true
    });
}
