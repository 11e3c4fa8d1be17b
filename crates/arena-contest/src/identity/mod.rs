//! What decides a run's results besides its schedule, so that a journal can refuse another run.
//!
//! The *identity* is what can be known before any game: the options, and a *fingerprint* of each
//! file that a bot names or plainly imports. The *sources* are the files that bots turn out to use
//! as they play, which `source_watch.rs` follows. A *doubt* is a reason why a change might still go
//! unnoticed, and is shown to whoever resumes.

mod class_files;
mod command_files;
mod file_kinds;
pub(crate) mod fingerprint;
mod imports;
mod of_run;
mod source_text;
mod source_watch;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

pub(crate) use imports::{Dots, imported_files};
pub(crate) use source_watch::{SourceWatch, doubts, warn_of_changes, warn_of_doubts};

use crate::error::Error;
use crate::files::is_python;
use crate::shell::split_words;

/// The named values that a journal remembers of its run.
pub struct Identity {
    values: BTreeMap<String, String>,
    /// Each flag with its value, if a command line gave the options.
    typed_options: Option<Vec<(String, String)>>,
    needs_typed_options: bool,
    dots: Dots,
}

impl Identity {
    /// Remembers one value. An option goes under its flag, such as `--width`.
    pub fn set(&mut self, name: &str, value: impl Display) {
        self.values.insert(name.to_owned(), value.to_string());
    }

    /// Remembers what a text file says, whatever its path, its encoding and its line ends.
    ///
    /// # Errors
    /// If it cannot be read.
    pub fn set_text_file(&mut self, name: &str, path: &Path) -> Result<(), Error> {
        self.set(name, fingerprint::of_text(&source_text::read(path)?));
        Ok(())
    }

    /// Remembers the game's options as the user typed them, in any order.
    pub fn set_options_as_typed(&mut self) {
        self.needs_typed_options = true;
        self.values.extend(self.typed_options.iter().flatten().cloned());
    }

    pub(crate) fn new(typed_options: Option<Vec<(String, String)>>, dots: Dots) -> Self {
        Self { values: BTreeMap::new(), typed_options, needs_typed_options: false, dots }
    }

    pub(crate) fn finish(self) -> Result<BTreeMap<String, String>, Error> {
        if self.needs_typed_options && self.typed_options.is_none() {
            return Err(Error::input(
                "a journal must know the game's options: implement `GameOptions::identify`",
            ));
        }
        Ok(self.values)
    }

    /// Remembers the files that a command itself names. The wider guess of `command_files` goes
    /// into a journal's sources.
    pub(crate) fn set_command(&mut self, line: &str) -> Result<(), Error> {
        for word in split_words(line).unwrap_or_default() {
            let value = word.rsplit('=').next().unwrap_or(&word);
            let path = Path::new(value.trim_end_matches(';'));
            if file_kinds::is_part_of_bot(path) {
                self.set_file(&path.display().to_string(), path)?;
            }
        }
        Ok(())
    }

    /// Remembers a bot's file, and for Python the modules that it imports.
    pub(crate) fn set_file(&mut self, name: &str, path: &Path) -> Result<(), Error> {
        if !is_python(path) {
            let refuse = |error| Error::input(format!("cannot read {name}: {error}"));
            self.set(&format!("file {name}"), fingerprint::of_bytes_in(path).map_err(refuse)?);
            return Ok(());
        }
        for (module, source) in imports::sources(path, self.dots)? {
            let key = match module {
                Some(module) => format!("module {module} of {name}"),
                None => format!("file {name}"),
            };
            self.set(&key, fingerprint::of_text(&source));
        }
        Ok(())
    }
}
