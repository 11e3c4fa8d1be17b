//! The files that any bot needs: the system's programs and libraries, and Python's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde::Deserialize;

use crate::Settings;

/// The parts of an installation. Its other folders, such as `/usr/src`, may hold a user's work.
const PARTS: [&str; 8] = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "share", "pyvenv.cfg"];
const SYSTEM_PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
/// Of `/proc`, only these: the rest shows arena's command line, and so the seed.
const SYSTEM_PATHS: [&str; 9] = [
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/nix/store",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/proc/stat",
    "/sys/devices/system/cpu",
    "/sys/kernel/mm",
];
/// How the names of the readable entries of `/etc` begin.
const SETTINGS: [&str; 11] = [
    "fonts",
    "group",
    "java",
    "ld.so",
    "locale",
    "localtime",
    "matplotlibrc",
    "nsswitch.conf",
    "passwd",
    "python",
    "timezone",
];

/// The working folder leaves the import path first, since a bot's `json.py` must not run here.
const ASK_PYTHON: &str = "import sys; sys.path[:] = [p for p in sys.path if p]; import json, site; \
    print(json.dumps({'executable': sys.executable, 'prefixes': [sys.prefix, sys.base_prefix], \
    'import_path': sys.path, 'user_base': site.getuserbase()}))";

#[derive(Deserialize)]
struct Python {
    executable: PathBuf,
    prefixes: Vec<PathBuf>,
    import_path: Vec<PathBuf>,
    user_base: PathBuf,
}

pub(crate) struct Runtime {
    pub(super) paths: Vec<PathBuf>,
    pub(super) variables: Vec<(&'static str, OsString)>,
    /// The interpreter itself. A version manager's script could not read its own settings.
    pub(crate) python: OsString,
}

impl Runtime {
    pub(crate) fn find(settings: &Settings) -> Self {
        let mut paths: Vec<PathBuf> = SYSTEM_PATHS.map(PathBuf::from).into();
        paths.extend(SYSTEM_PREFIXES.iter().flat_map(|prefix| parts_of(Path::new(prefix))));
        paths.push(settings.engine.clone());
        for entry in fs::read_dir("/etc").into_iter().flatten().flatten() {
            if SETTINGS.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start)) {
                paths.push(entry.path());
            }
        }

        let search_path = env::var_os("PATH").unwrap_or_default();
        let Some(python) = ask_python(settings) else {
            return Self {
                paths,
                variables: vec![("PATH", search_path)],
                python: settings.python.clone(),
            };
        };
        paths.extend(python.prefixes.iter().flat_map(|prefix| parts_of(prefix)));
        // The import path may hold the user's own working folder, which is no part of Python.
        let here = env::current_dir().unwrap_or_default();
        paths.extend(python.import_path.into_iter().filter(|folder| !here.starts_with(folder)));

        let own_folder = python.executable.parent().map(Path::to_owned);
        let folders = own_folder.into_iter().chain(env::split_paths(&search_path));
        let variables = vec![
            ("PATH", env::join_paths(folders).unwrap_or_default()),
            // The user's own packages are found from the home folder, which a bot does not get.
            ("PYTHONUSERBASE", python.user_base.into()),
        ];
        Self { paths, variables, python: python.executable.into() }
    }
}

fn parts_of(prefix: &Path) -> [PathBuf; PARTS.len()] {
    PARTS.map(|part| prefix.join(part))
}

fn ask_python(settings: &Settings) -> Option<Python> {
    let mut command = Command::new(&settings.python);
    let output = command.args(["-c", ASK_PYTHON]).stdin(Stdio::null()).output().ok()?;
    serde_json::from_slice(&output.stdout).ok()
}
