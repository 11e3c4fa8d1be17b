//! The frame of every page, and the escaping of the text in it.

use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

const STYLES: &[&str] = &[
    include_str!("../../assets/base.css"),
    include_str!("../../assets/board.css"),
    include_str!("../../assets/player.css"),
    include_str!("../../assets/legend.css"),
];

/// The player's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("../../assets/dom.js"),
    include_str!("../../assets/timeline.js"),
    include_str!("../../assets/figures.js"),
    include_str!("../../assets/stage.js"),
    include_str!("../../assets/board.js"),
    include_str!("../../assets/scores.js"),
    include_str!("../../assets/seats.js"),
    include_str!("../../assets/controls.js"),
    include_str!("../../assets/advice.js"),
    include_str!("../../assets/legend.js"),
    include_str!("../../assets/player.js"),
    include_str!("../../assets/records.js"),
];

/// A whole page. The title is text; the body and the styles are trusted as they are.
///
/// Its policy lets nothing be loaded, and no script run but the player's.
pub(super) fn document(title: &str, body_html: &str, extra_css: &str) -> String {
    let script = MODULES.iter().map(|module| without_imports(module)).collect::<String>();
    // A browser does the same to line ends before it takes the hash.
    let script = script.replace("\r\n", "\n");
    let hash = BASE64_STANDARD.encode(Sha256::digest(&script));
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{styles}{extra_css}</style>
</head>
<body>
{body_html}
<script type="module">{script}</script>
</body>
</html>
"#,
        title = escape(title),
        styles = STYLES.concat(),
    )
}

/// A module's text after its opening imports. Joined into one script, the modules need none.
fn without_imports(module: &str) -> &str {
    let last = module.rfind("\nimport ").and_then(|at| module[at..].split_once(';'));
    last.map_or(module, |(_, rest)| rest)
}

/// Text made safe for an element's content or a quoted attribute.
pub(super) fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            '\n' | '\t' => safe.push(character),
            // Overrides of the writing direction would reorder the words around them.
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => safe.push('\u{fffd}'),
            _ if character.is_control() => safe.push('\u{fffd}'),
            _ => safe.push(character),
        }
    }
    safe
}
