//! A page of results, put together section by section.

use super::chart::{LineChart, RouteMap, figure};
use super::document::{document, escape};

const STYLE: &str =
    concat!(include_str!("../../assets/report.css"), include_str!("../../assets/chart.css"));

const MOST_COLUMNS_ON_A_PHONE: usize = 3;
/// A longer traceback loses its middle.
const MOST_CAUSE_CHARS: usize = 2000;
const MOST_CAVEATS_SHOWN: usize = 6;

/// A self-contained page of figures and charts. Whatever text it is given stays text.
///
/// ```
/// use replay_view::page::{LineChart, Sheet};
///
/// let errors = (1..=20).map(|step| [f64::from(step), 0.5_f64.powi(step)]);
/// let page = Sheet::new("Bisection", "The root is < 1.5", "")
///     .facts(&[("steps", "20".to_owned())])
///     .line_chart(&LineChart::new("Error", "step", errors).logarithmic())
///     .finish();
/// assert!(page.contains("The root is &lt; 1.5"));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Sheet {
    title: String,
    body: String,
}

impl Sheet {
    /// A page about `subject` that opens on its finding, with a sentence of `detail` below.
    pub fn new(subject: &str, headline: &str, detail: &str) -> Self {
        let body = format!(
            r#"<header class="finding"><p>{}</p><h1>{}</h1><p>{}</p></header>"#,
            escape(subject),
            escape(headline),
            escape(detail)
        );
        Self { title: subject.to_owned(), body }
    }

    /// Adds a row of named figures.
    pub fn facts(self, facts: &[(&str, String)]) -> Self {
        let fact = |(name, value): &(&str, String)| {
            format!("<div><dt>{}</dt><dd>{}</dd></div>", escape(name), escape(value))
        };
        self.markup(&format!(
            r#"<dl class="facts">{}</dl>"#,
            facts.iter().map(fact).collect::<String>()
        ))
    }

    /// Adds a line chart.
    pub fn line_chart(self, chart: &LineChart) -> Self {
        self.markup(&chart.html())
    }

    /// Adds a map.
    pub fn route_map(self, map: &RouteMap) -> Self {
        self.markup(&map.html())
    }

    /// Adds a narrow table whose first column names its rows, under a title and a `hint`.
    pub fn table(self, title: &str, hint: &str, heads: &[&str], rows: Vec<Vec<String>>) -> Self {
        let listing = format!(r#"<div class="listing narrow">{}</div>"#, bare_table(heads, rows));
        self.markup(&figure(title, hint, &listing))
    }

    /// Adds the command that made the page.
    pub fn command(self, command: &str) -> Self {
        self.command_with_note(command, "")
    }

    pub(super) fn command_with_note(self, command: &str, note: &str) -> Self {
        let block = format!(r#"<pre class="verbatim command">{}</pre>"#, escape(command));
        self.section("Command", note, &block)
    }

    /// Adds sentences that qualify the finding. A long list is folded after its first few.
    pub fn caveats(self, sentences: &[String]) -> Self {
        if sentences.is_empty() {
            return self;
        }
        let (shown, rest) = sentences.split_at(sentences.len().min(MOST_CAVEATS_SHOWN));
        let mut html = list(shown);
        if !rest.is_empty() {
            html += &folded(&format!("Show {} more", rest.len()), &list(rest));
        }
        self.markup(&format!(r#"<aside class="caveats" aria-label="Caveats">{html}</aside>"#))
    }

    /// The whole HTML file.
    pub fn finish(self) -> String {
        document(&self.title, &format!(r#"<main class="sheet">{}</main>"#, self.body), STYLE)
    }

    /// Adds HTML under a heading and a note on how to read it, unless there is no HTML.
    pub(super) fn section(self, heading: &str, note: &str, html: &str) -> Self {
        if html.is_empty() {
            return self;
        }
        let heading = escape(heading);
        let note = escape(note);
        self.markup(&format!(
            r#"<section class="part"><h2>{heading}</h2><p class="aside">{note}</p>{html}</section>"#
        ))
    }

    fn markup(mut self, html: &str) -> Self {
        self.body.extend([html, "\n"]);
        self
    }
}

/// A table whose first column names its rows.
pub(super) fn table(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    format!(r#"<div class="chart listing">{}</div>"#, bare_table(heads, rows))
}

fn bare_table(heads: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let has_many_columns = heads.len() > MOST_COLUMNS_ON_A_PHONE;
    let cell = |(text, head): (&String, &&str)| {
        let label = if has_many_columns {
            format!(r#" data-label="{}""#, escape(head))
        } else {
            String::new()
        };
        format!("<td{label}>{}</td>", escape(text))
    };
    let row = |cells: Vec<String>| {
        let heads = heads.iter().chain(std::iter::repeat(&""));
        format!("<tr>{}</tr>", cells.iter().zip(heads).map(cell).collect::<String>())
    };
    let rows: String = rows.into_iter().map(row).collect();
    let heads: String = heads.iter().map(|head| format!("<th>{}</th>", escape(head))).collect();
    let class = if has_many_columns { r#" class="many-columns""# } else { "" };
    format!("<table{class}><thead><tr>{heads}</tr></thead><tbody>{rows}</tbody></table>")
}

pub(super) fn verbatim(text: &str) -> String {
    let lines: Vec<_> = shortened(text.trim_end()).lines().map(escape).collect();
    format!(r#"<pre class="verbatim">{}</pre>"#, lines.join("\n"))
}

/// Keeps both ends, since a traceback names its error last.
fn shortened(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    if chars.len() <= MOST_CAUSE_CHARS {
        return text.to_owned();
    }
    let half = MOST_CAUSE_CHARS / 2;
    let [start, end] = [&chars[..half], &chars[chars.len() - half..]].map(String::from_iter);
    format!("{start}\n[…]\n{end}")
}

pub(super) fn list(items: &[String]) -> String {
    let items: String = items.iter().map(|item| format!("<li>{}</li>", escape(item))).collect();
    format!("<ul>{items}</ul>")
}

/// HTML that the reader opens with a click.
pub(super) fn folded(summary: &str, html: &str) -> String {
    format!(r#"<details class="fold"><summary>{}</summary>{html}</details>"#, escape(summary))
}
