//! The sections that the pages of a class and of a tuning have besides.

use match_runner::Report;

use super::document::escape;
use super::replay::player;
use super::report::standings;
use super::sheet::{Sheet, list, table, verbatim};
use crate::Replay;

#[doc(hidden)] // Shared with arena-contest, and no part of our interface.
impl Sheet {
    /// Adds a table of any width under a heading, unless it has no rows.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn listing(
        self,
        heading: &str,
        note: &str,
        heads: &[&str],
        rows: Vec<Vec<String>>,
    ) -> Self {
        if rows.is_empty() { self } else { self.section(heading, note, &table(heads, rows)) }
    }

    /// Adds a list of sentences under a heading, unless there are none.
    #[doc(hidden)] // Likewise.
    pub fn sentences(self, heading: &str, sentences: &[String]) -> Self {
        if sentences.is_empty() { self } else { self.section(heading, "", &list(sentences)) }
    }

    /// Adds links, each a text and a relative path of safe characters.
    #[doc(hidden)] // Likewise.
    pub fn links(self, heading: &str, note: &str, links: &[(&str, &str)]) -> Self {
        let item = |(text, path): &(&str, &str)| {
            format!(r#"<li><a href="./{}">{}</a></li>"#, escape(path), escape(text))
        };
        let items: String = links.iter().map(item).collect();
        self.section(heading, note, &format!(r#"<ul class="links">{items}</ul>"#))
    }

    /// Adds text whose lines are kept, such as a traceback.
    #[doc(hidden)] // Likewise.
    pub fn verbatim(self, heading: &str, note: &str, text: &str) -> Self {
        self.section(heading, note, &verbatim(text))
    }

    /// Adds a game to watch.
    #[doc(hidden)] // Likewise.
    pub fn game(self, heading: &str, note: &str, replay: &Replay) -> Self {
        self.section(heading, note, &player(replay))
    }

    /// Adds a contest's charts, which show nothing of any bot's code.
    #[doc(hidden)] // Likewise.
    pub fn standings(self, report: &Report) -> Self {
        standings(self, report)
    }
}
