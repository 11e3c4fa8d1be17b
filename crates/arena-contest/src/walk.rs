//! Listing the files that somebody handed in.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The most files and folders in one submission.
pub(crate) const MAX_ENTRIES: usize = 20_000;

/// What tools leave behind, and installed packages.
const CLUTTER: [&str; 7] = [
    ".git",
    ".ipynb_checkpoints",
    ".metadata",
    "__MACOSX",
    "__pycache__",
    "node_modules",
    "site-packages",
];

pub(crate) fn is_clutter(name: &str) -> bool {
    CLUTTER.contains(&name) || name == ".DS_Store" || name.starts_with("._")
}

/// The ordinary files in `folder` and below it, sorted. A link is left out, since it may lead to
/// somebody else's file.
pub(crate) fn files_below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut pending = vec![folder.to_owned()];
    let mut entries = 0;
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            entries += 1;
            if entries > MAX_ENTRIES {
                return Err(io::Error::other(format!("it has over {MAX_ENTRIES} files")));
            }
            let kind = entry.file_type()?;
            if is_clutter(&entry.file_name().to_string_lossy()) {
                continue;
            } else if kind.is_dir() && !is_environment(&entry.path()) {
                pending.push(entry.path());
            } else if kind.is_file() {
                files.push(entry.path());
            }
        }
    }
    files.sort();
    Ok(files)
}

/// Whether a folder is one of Python's virtual environments, or conda's.
pub(crate) fn is_environment(folder: &Path) -> bool {
    folder.join("pyvenv.cfg").exists() || folder.join("conda-meta").exists()
}

/// The path from `root`, with `/` on every system.
pub(crate) fn relative(path: &Path, root: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter();
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
