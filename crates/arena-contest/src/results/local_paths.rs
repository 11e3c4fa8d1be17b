//! Keeping this machine's folders out of a page that will be published.

use std::path::{Path, PathBuf};

use match_runner::Report;

use super::notes::Notes;
use crate::absolute_paths::replace_paths;

/// Shortens absolute paths: from one of its roots if they are below one, and else to `…/NAME`.
pub(super) struct LocalPaths {
    roots: Vec<PathBuf>,
}

impl LocalPaths {
    /// The roots are the current folder, and the nearest folder that holds all the bots.
    pub(super) fn of(notes: &Notes) -> Self {
        let bots = notes.bots.iter().chain(notes.not_loaded.iter().map(|absent| &absent.file));
        let bots: Vec<&Path> = bots.map(Path::new).filter(|path| path.is_absolute()).collect();
        let holds_all = |folder: &&Path| bots.iter().all(|bot| bot.starts_with(folder));
        let shared = bots.first().and_then(|first| first.ancestors().skip(1).find(holds_all));
        let roots = std::env::current_dir().into_iter().chain(shared.map(Path::to_owned));
        // From the top of the file system, a relative path hides nothing.
        Self { roots: roots.filter(|root| root.iter().count() > 2).collect() }
    }

    /// Shortens the paths in tracebacks and in the list of files that did not load.
    pub(super) fn hide_in(&self, report: &mut Report) {
        for absent in &mut report.not_loaded {
            if Path::new(&absent.file).is_absolute() {
                absent.file = self.shortened(&absent.file);
            }
            absent.reason = self.hidden(&absent.reason);
        }
        for bot in &mut report.bots {
            let theirs = bot.opponent.iter_mut().flat_map(|other| &mut other.first_faults);
            for first in bot.first_faults.iter_mut().chain(theirs) {
                first.incident.cause = self.hidden(&first.incident.cause);
            }
        }
    }

    /// The text with each absolute path shortened.
    fn hidden(&self, text: &str) -> String {
        replace_paths(text, |path| self.shortened(path))
    }

    fn shortened(&self, text: &str) -> String {
        let path = Path::new(text);
        match (self.roots.iter().find_map(|root| path.strip_prefix(root).ok()), path.file_name()) {
            (Some(below), _) if below != "" => below.display().to_string(),
            (_, Some(name)) if path.iter().count() > 2 => format!("…/{}", name.display()),
            _ => text.to_owned(),
        }
    }
}

/// The text with each absolute path shortened to `…/NAME`.
pub(crate) fn without_folders(text: &str) -> String {
    LocalPaths { roots: Vec::new() }.hidden(text)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn absolute_paths_are_shortened_and_all_else_stays() {
        let bots = ["/srv/t/class/ann/a.py", "/srv/t/class/bob/a.py", "greedy"].map(String::from);
        let paths = LocalPaths::of(&Notes { bots: bots.into(), ..Notes::default() });
        for (text, expected) in [
            (r#"File "/srv/t/class/ann/my bot.py", line 4"#, r#"File "ann/my bot.py", line 4"#),
            ("from 'x' (/usr/lib/python3/x.py)", "from 'x' (…/x.py)"),
            ("/bin/sh: 1: /srv/t/bot: not found", "…/sh: 1: …/bot: not found"),
            ("eval /srv/t/class/ --csv=/srv/t/é.csv", "eval …/class --csv=…/é.csv"),
            ("--wrap '/usr/bin/jail --keep /usr'", "--wrap '…/jail --keep /usr'"),
        ] {
            assert_eq!(paths.hidden(text), expected);
        }
        let other = "x = a / b // c; a/b/c, https://example.org/a/b --shard 0/3 '/'";
        assert_eq!(paths.hidden(other), other);
    }
}
