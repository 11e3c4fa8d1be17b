//! One bot, as a user names it: `lookahead:depth=4`, `me.py` or `cmd:./bot`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use game_core::{Bot, Game};
use match_runner::Entrant;

use crate::error::Error;
use crate::files::is_python;

/// The `BOT` argument that gives a seat to the keyboard.
pub const HUMAN: &str = "human";

/// A bot of the game `G`, named but not yet loaded. Parse it from text, or make it in Rust.
///
/// | Text | Bot |
/// |---|---|
/// | `greedy`, `lookahead:depth=4` | A built-in one, with any settings |
/// | `me.py`, `me.ipynb`, `me.py:depth=3` | A Python file, with any keyword arguments |
/// | `Creature.java`, `project/`, `project.zip` | A Java project, for Pacman |
/// | `five.policy:depth=2` | A file of the game's own kind |
/// | `cmd:./bot --fast` | A shell command that speaks the protocol |
/// | `players/` | Each bot in a folder, in an evaluation or a tournament |
pub struct BotSpec<G> {
    text: String,
    pub(crate) source: Source<G>,
    /// Each `KEY=VALUE`, in the order given.
    pub(crate) settings: Vec<(String, String)>,
    /// Whether its text is a name that the caller chose, and not its path.
    pub(crate) is_renamed: bool,
    /// Whether it was found in a folder, and so may be no bot at all.
    pub(crate) is_found: bool,
    /// The folder that holds all of its author's files, if that is known.
    pub(crate) team_folder: Option<PathBuf>,
}

/// Where a bot's code is.
pub(crate) enum Source<G> {
    /// A built-in bot. If the game has none of this name, it is a path.
    Name(String),
    Python(PathBuf),
    /// A line for the shell.
    Command(String),
    Human,
    Rust(Entrant<G>),
}

impl<G: Game> BotSpec<G> {
    /// A bot written in Rust. `make` gives a fresh one for each game.
    pub fn rust<B: Bot<G> + 'static>(
        name: &str,
        make: impl Fn() -> B + Send + Sync + 'static,
    ) -> Self {
        Entrant::new(name, make).into()
    }
}

impl<G> BotSpec<G> {
    /// Parses each of these texts.
    ///
    /// # Errors
    /// If one is malformed.
    pub fn parse_all(texts: &[impl AsRef<str>]) -> Result<Vec<Self>, Error> {
        texts.iter().map(|text| text.as_ref().parse()).collect()
    }

    /// The file or the folder at `path`, whatever characters its name has.
    pub fn at_path(path: impl AsRef<Path>) -> Self {
        let text = path.as_ref().display().to_string();
        Self::new(&text, Source::of_name(&text))
    }

    fn new(text: &str, source: Source<G>) -> Self {
        let text = text.to_owned();
        Self {
            text,
            source,
            settings: Vec::new(),
            is_renamed: false,
            is_found: false,
            team_folder: None,
        }
    }

    /// A file that a search has found.
    pub(crate) fn found_at(path: &Path, team_folder: Option<PathBuf>) -> Self {
        Self { is_found: true, team_folder, ..Self::at_path(path) }
    }

    /// The same built-in bot or file, with these settings in place of any of the same names.
    pub(crate) fn with_settings(&self, settings: &[(String, String)]) -> Self {
        let mut bot = self.clone();
        bot.settings.retain(|(key, _)| settings.iter().all(|(other, _)| other != key));
        bot.settings.extend_from_slice(settings);
        let name = self.path().map_or(self.text.clone(), |path| self.file_name(path));
        let list: Vec<String> =
            bot.settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
        bot.text = format!("{name}:{}", list.join(","));
        bot
    }

    /// The same bot under another name.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { text: name.into(), is_renamed: true, ..self }
    }

    /// What a journal calls its `file`.
    pub(crate) fn file_name(&self, file: &Path) -> String {
        if self.is_renamed { self.text.clone() } else { file.display().to_string() }
    }

    /// The text that names it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it stands for a person at the keyboard.
    #[doc(hidden)] // For the front ends, and no part of our interface.
    pub fn is_human(&self) -> bool {
        matches!(self.source, Source::Human)
    }

    /// The existing files that it names, including any among the words of a command.
    #[doc(hidden)] // Likewise.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = self.path().into_iter().map(Path::to_owned).collect();
        if let Source::Command(line) = &self.source {
            files.extend(line.split([' ', '=', '\'', '"', '<']).map(PathBuf::from));
        }
        files.retain(|file| file.is_file());
        files
    }

    /// The path that it names, unless that is a built-in bot's name.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::Name(name) => Some(Path::new(name)),
            Source::Python(path) => Some(path),
            _ => None,
        }
    }
}

impl<G> Source<G> {
    fn of_name(name: &str) -> Self {
        if is_python(Path::new(name)) { Self::Python(name.into()) } else { Self::Name(name.into()) }
    }
}

impl<G> FromStr for BotSpec<G> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut settings = Vec::new();
        let source = if let Some(line) = text.strip_prefix("cmd:") {
            if line.trim().is_empty() {
                return Err(Error::input("write a command after cmd:"));
            }
            Source::Command(line.to_owned())
        } else if text == HUMAN {
            Source::Human
        } else {
            let (name, rest) = split_off_settings(text);
            settings = parse_settings(rest, text)?;
            Source::of_name(name)
        };
        Ok(Self { settings, ..Self::new(text, source) })
    }
}

/// Splits `NAME:SETTINGS`. A path may have colons of its own, so one that exists is kept whole.
fn split_off_settings(text: &str) -> (&str, &str) {
    if Path::new(text).exists() {
        return (text, "");
    }
    let mut splits = text.match_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let at_file = splits.clone().rfind(|(name, _)| Path::new(name).is_file());
    let is_rest_of_path = |rest: &str| {
        let first_key = rest.split('=').next().unwrap_or(rest);
        first_key.contains(['/', '\\', '.'])
    };
    at_file.or_else(|| splits.find(|(_, rest)| !is_rest_of_path(rest))).unwrap_or((text, ""))
}

fn parse_settings(list: &str, whole_text: &str) -> Result<Vec<(String, String)>, Error> {
    let refuse = |cause: String| Err(Error::input(format!("in '{whole_text}', {cause}")));
    let mut settings: Vec<(String, String)> = Vec::new();
    for setting in list.split([',', ':']).map(str::trim).filter(|setting| !setting.is_empty()) {
        let Some((key, value)) = setting.split_once('=') else {
            return refuse(format!("write '{setting}' as NAME=VALUE"));
        };
        let key = key.trim();
        if settings.iter().any(|(earlier, _)| earlier == key) {
            return refuse(format!("{key} is given twice"));
        }
        settings.push((key.to_owned(), value.trim().to_owned()));
    }
    Ok(settings)
}

impl<G: Game> From<Entrant<G>> for BotSpec<G> {
    fn from(entrant: Entrant<G>) -> Self {
        let text = entrant.name().to_owned();
        Self::new(&text, Source::Rust(entrant))
    }
}

impl<G> fmt::Display for BotSpec<G> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl<G> fmt::Debug for BotSpec<G> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("BotSpec").field(&self.text).finish()
    }
}

// A derived `Clone` would ask for `G: Clone`.
impl<G> Clone for BotSpec<G> {
    fn clone(&self) -> Self {
        let source = match &self.source {
            Source::Name(name) => Source::Name(name.clone()),
            Source::Python(path) => Source::Python(path.clone()),
            Source::Command(line) => Source::Command(line.clone()),
            Source::Human => Source::Human,
            Source::Rust(entrant) => Source::Rust(entrant.clone()),
        };
        Self {
            text: self.text.clone(),
            source,
            settings: self.settings.clone(),
            team_folder: self.team_folder.clone(),
            ..*self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> Result<BotSpec<()>, Error> {
        text.parse()
    }

    #[test]
    fn settings_follow_the_first_colon_that_is_not_part_of_a_path() {
        for (text, name, settings) in [
            ("greedy", "greedy", ""),
            ("lookahead:depth=4:x=0.5", "lookahead", "depth=4:x=0.5"),
            (r"C:\bots\a.policy:depth=2", r"C:\bots\a.policy", "depth=2"),
            ("lr=0.1/a.policy:depth=2", "lr=0.1/a.policy", "depth=2"),
            ("12:30/me.py", "12:30/me.py", ""),
        ] {
            assert_eq!(split_off_settings(text), (name, settings));
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_file_with_a_colon_in_its_name_is_found() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a:b=c");
        std::fs::write(&file, "").unwrap();
        for suffix in ["", ":depth=2"] {
            let spec = parsed(&format!("{}{suffix}", file.display())).unwrap();
            assert_eq!(spec.files(), std::slice::from_ref(&file));
        }
    }

    #[test]
    fn malformed_text_is_refused_with_its_cause() {
        for (text, cause) in [
            ("cmd: ", "write a command"),
            ("a:depth", "write 'depth' as NAME=VALUE"),
            ("a:x=1, x =2", "x is given twice"),
        ] {
            assert!(parsed(text).unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn whatever_is_accepted_keeps_its_text() {
        mangle::fuzz(
            &["minimax:depth=3,flag=-2.5", "cmd:python 'a b.py'", "é/a.py"],
            5000,
            |bytes| {
                let text = String::from_utf8_lossy(bytes);
                parsed(&text).inspect(|spec| assert_eq!(spec.text(), text)).is_ok()
            },
        );
    }
}
