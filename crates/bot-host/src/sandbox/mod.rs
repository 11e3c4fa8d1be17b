//! Keeping a bot to its own files, and away from the network and from other processes.
//!
//! Linux lets any thread give up rights for good, and hands that down to the programs that it
//! starts. So a bot is started from a short-lived thread, which first restricts itself.
//! `linux/files.rs` does so with Landlock, and `linux/system_calls.rs` closes what Landlock leaves
//! open. `runtime.rs` finds the files that any bot needs.

#[cfg(all(target_os = "linux", not(feature = "portable")))]
mod linux;
mod runtime;

use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, fs, io, thread};

#[cfg(all(target_os = "linux", not(feature = "portable")))]
use linux::restrict_this_thread;
pub(crate) use runtime::Runtime;
use tempfile::TempDir;

/// The variables that a bot inherits. Any other may hold a secret.
const KEPT_VARIABLES: [&str; 5] = ["LANG", "LC_ALL", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH"];

const CAN_READ: &str = "read your files, the other bots and the seed";
const CAN_WRITE: &str = "change your files";
const CAN_CONNECT: &str = "use the network";
const CAN_SIGNAL: &str = "signal other processes";

/// What one bot may read, besides its runtime.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sandbox {
    /// Files, and folders with all that is in them.
    pub readable: Vec<PathBuf>,
    /// What it may not read, even inside a readable folder.
    pub hidden: Vec<PathBuf>,
}

impl Sandbox {
    /// What a bot can still do in a sandbox on this system, such as "use the network".
    pub fn gaps() -> Vec<&'static str> {
        let trial = thread::spawn(|| restrict_this_thread(&Rules::default()));
        trial.join().ok().and_then(Result::ok).unwrap_or_else(all_gaps)
    }
}

fn all_gaps() -> Vec<&'static str> {
    vec![CAN_READ, CAN_WRITE, CAN_CONNECT, CAN_SIGNAL]
}

#[cfg(not(all(target_os = "linux", not(feature = "portable"))))]
fn restrict_this_thread(_rules: &Rules) -> io::Result<Vec<&'static str>> {
    Ok(all_gaps())
}

/// The paths that one process may use, each with all that is below it.
#[derive(Default)]
struct Rules {
    readable: Vec<PathBuf>,
    /// Folders of which it may see only the names inside.
    listable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
}

impl Rules {
    /// Rules can only allow. So a folder that holds something hidden is allowed entry by entry.
    fn allow_reading(&mut self, path: &Path, hidden: &[PathBuf]) {
        if hidden.iter().any(|secret| secret == path) {
            return;
        }
        if !hidden.iter().any(|secret| secret.starts_with(path)) {
            return self.readable.push(path.to_owned());
        }
        self.listable.push(path.to_owned());
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            // These hold copies of their neighbours, and a link may lead anywhere.
            let holds_copies = entry.file_name() == "__pycache__" || entry.file_name() == ".git";
            if !holds_copies && !entry.path().is_symlink() {
                self.allow_reading(&entry.path(), hidden);
            }
        }
    }
}

/// The sandbox of one process. Dropping it removes the scratch folder.
pub(crate) struct Confinement {
    rules: Rules,
    _scratch: TempDir,
}

impl Confinement {
    /// Makes a scratch folder inside `parent`, and gives `command` its variables.
    pub(crate) fn new(
        sandbox: &Sandbox,
        runtime: &Runtime,
        parent: &Path,
        command: &mut Command,
    ) -> io::Result<Self> {
        let scratch = tempfile::tempdir_in(parent)?;
        let own = real_paths(&sandbox.readable);
        let hidden = real_paths(&sandbox.hidden);
        let mut rules = Rules::default();
        for path in real_paths(&runtime.paths).iter().chain(&own) {
            rules.allow_reading(path, &hidden);
        }
        rules.writable = vec![scratch.path().to_owned(), "/dev/null".into()];

        let is_set = |name: &_| command.get_envs().any(|(set, _)| set == name);
        let mut others: Vec<_> = env::vars_os().map(|(name, _)| name).collect();
        others.retain(|name| !is_set(name) && !KEPT_VARIABLES.iter().any(|kept| name == kept));
        // Elsewhere nothing is enforced, and programs need variables of that system's.
        for name in others.iter().filter(|_| cfg!(target_os = "linux")) {
            command.env_remove(name);
        }
        command.envs(runtime.variables.clone());
        command.envs(["HOME", "TMPDIR", "ARENA_SCRATCH"].map(|name| (name, scratch.path())));
        Ok(Self { rules, _scratch: scratch })
    }

    pub(crate) fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        thread::scope(|scope| {
            let start = || restrict_this_thread(&self.rules).and_then(|_| command.spawn());
            let starter = thread::Builder::new().spawn_scoped(scope, start)?;
            starter.join().map_err(|_| io::Error::other("the sandbox could not be set up"))?
        })
    }
}

/// Those of the paths that exist, with no links in them.
fn real_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}
