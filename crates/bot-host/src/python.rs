//! Starting Python with our own modules, which are embedded here and sent over its input.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use serde_json::{Map, Value, json};
use tempfile::NamedTempFile;

use crate::Settings;

/// Python source by file name, such as `pyrat/__init__.py`.
///
/// An adapter is a set with an `arena_adapter.py`. Its
/// `load(file)` takes an `arena_files.PlayerFile` and returns an `arena_server.Player`. It may also have
/// `scan(file)`, which raises `NoPlayer` if the file need not be run.
pub type PythonModules = &'static [(&'static str, &'static str)];

/// A Python file, with what it is given.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PythonBot {
    /// A script or a notebook.
    pub file: PathBuf,
    /// Its keyword arguments, each of which takes the type of its default. `class` picks a class.
    pub settings: Vec<(String, String)>,
    /// Whether it is run only if its text seems to define a player, as suits a file that was found.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub is_scanned: bool,
}

impl PythonBot {
    /// The file, with no settings.
    pub fn new(file: impl Into<PathBuf>) -> Self {
        Self { file: file.into(), settings: Vec::new(), is_scanned: false }
    }
}

const RUNTIME: PythonModules = &[
    ("arena_audit.py", include_str!("../python/arena_audit.py")),
    ("arena_console.py", include_str!("../python/arena_console.py")),
    ("arena_files.py", include_str!("../python/arena_files.py")),
    ("arena_folders.py", include_str!("../python/arena_folders.py")),
    ("arena_forks.py", include_str!("../python/arena_forks.py")),
    ("arena_imports.py", include_str!("../python/arena_imports.py")),
    ("arena_notebooks.py", include_str!("../python/arena_notebooks.py")),
    ("arena_parameters.py", include_str!("../python/arena_parameters.py")),
    ("arena_scan.py", include_str!("../python/arena_scan.py")),
    ("arena_seeds.py", include_str!("../python/arena_seeds.py")),
    ("arena_server.py", include_str!("../python/arena_server.py")),
    ("arena_siblings.py", include_str!("../python/arena_siblings.py")),
    ("arena_workers.py", include_str!("../python/arena_workers.py")),
];

/// An interpreter's hash seed cannot change once it runs, so all games share one.
pub(crate) const VARIABLES: [(&str, &str); 3] =
    [("PYTHONHASHSEED", "0"), ("PYTHONUTF8", "1"), ("PYTHONIOENCODING", "utf-8:backslashreplace")];

pub(crate) fn command(interpreter: &OsStr) -> Vec<OsString> {
    // The working folder leaves the import path first: it may hold a `json.py` or a `random.py`.
    // The bootstrap comes after its length, so that no request is read along with it.
    let start = "import sys; sys.path[:] = [p for p in sys.path if p]; import json; \
        f = open(sys.argv[1] if sys.argv[1:] else 0, 'rb', 0, closefd=bool(sys.argv[1:])); \
        b = bytearray(); n = int(f.readline()); \
        [b.extend(part) for part in iter(lambda: f.read(n - len(b)), b'')]; \
        BOOTSTRAP = json.loads(b); exec(compile(BOOTSTRAP['boot'], 'arena_boot.py', 'exec'))";
    vec![interpreter.into(), "-c".into(), start.into()]
}

/// What makes an interpreter serve `bot`.
pub(crate) fn bootstrap(
    modules: PythonModules,
    bot: &PythonBot,
    runs_in_our_folder: bool,
    settings: &Settings,
    scratch: &Path,
) -> Vec<u8> {
    let file = path::absolute(&bot.file).unwrap_or_else(|_| bot.file.clone());
    let our_folder = path::absolute(".").ok().filter(|_| runs_in_our_folder);
    let arguments = json!({
        "file": file.to_string_lossy(),
        "settings": Value::from_iter(bot.settings.clone()),
        "launch_folder": our_folder.as_ref().map(|folder| folder.to_string_lossy()),
        "is_scanned": bot.is_scanned,
        "has_console": settings.console.is_some(),
    });
    encode(modules, "arena_server", arguments, settings, scratch)
}

/// The same for a script, whose standard input is the user's.
pub(crate) fn script_bootstrap(
    modules: PythonModules,
    main: &str,
    arguments: Value,
    settings: &Settings,
    scratch: &Path,
) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::new()?;
    file.write_all(&encode(modules, main, arguments, settings, scratch))?;
    Ok(file)
}

fn encode(
    modules: PythonModules,
    main: &str,
    arguments: Value,
    settings: &Settings,
    scratch: &Path,
) -> Vec<u8> {
    let sources =
        RUNTIME.iter().chain(modules).map(|&(name, source)| (name.to_owned(), source.into()));
    let bootstrap = json!({
        "boot": include_str!("../python/arena_boot.py"),
        "modules": sources.collect::<Map<_, _>>(),
        "arena": settings.engine.to_string_lossy(),
        "scratch": scratch.to_string_lossy(),
        "main": main,
        "arguments": arguments,
    });
    let bootstrap = bootstrap.to_string();
    format!("{}\n{bootstrap}", bootstrap.len()).into_bytes()
}
