//! The files of its author's that a Python bot imports, found by reading its `import` lines.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::{Error, read_text};

/// A bot imports from its own folder and from the two above it.
const FOLDERS: usize = 3;

/// A bot's own code, and then each module that it reaches, under its path from an import folder.
pub(crate) fn sources(bot: &Path, limit_mb: u64) -> Result<Vec<(Option<String>, String)>, Error> {
    let text = read_text(bot, limit_mb)?;
    let bot = std::path::absolute(bot).map_err(Error::input)?;
    let roots: Vec<&Path> = bot.ancestors().skip(1).take(FOLDERS).collect();
    let mut seen: HashSet<PathBuf> = bot.canonicalize().into_iter().collect();
    let mut pending = vec![(bot.clone(), None, notebook_code(&text).unwrap_or(text))];
    let mut found = Vec::new();
    while let Some((file, name, source)) = pending.pop() {
        for path in imported(&source).iter().flat_map(|module| files_of(module, &file, &roots)) {
            // A module that cannot be read cannot be imported either.
            if path.canonicalize().is_ok_and(|real| seen.insert(real))
                && let Ok(source) = read_text(&path, limit_mb)
            {
                pending.push((path.clone(), Some(name_from(&roots, &path)), source));
            }
        }
        found.push((name, source));
    }
    Ok(found)
}

/// The same wherever the folders are copied to, as in `../lib/search.py`.
fn name_from(roots: &[&Path], path: &Path) -> String {
    let within = |(up, root): (usize, &&Path)| Some((up, path.strip_prefix(root).ok()?));
    let (up, rest) = roots.iter().enumerate().find_map(within).unwrap_or((0, path));
    "../".repeat(up) + &rest.to_string_lossy().replace('\\', "/")
}

/// A notebook's code cells. Its outputs change whenever it is run.
fn notebook_code(text: &str) -> Option<String> {
    let notebook: Value = serde_json::from_str(text).ok()?;
    let cells = notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code");
    let code = |cell: &Value| match &cell["source"] {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        source => source.as_str().unwrap_or_default().to_owned(),
    };
    Some(cells.map(code).collect::<Vec<String>>().join("\n"))
}

/// The dotted names that may be modules: `from a import b` gives `a.b`, which covers `a`.
fn imported(source: &str) -> Vec<String> {
    let code: Vec<&str> =
        source.lines().map(|line| line.split('#').next().unwrap_or(line)).collect();
    let code = code.join("\n").replace("\\\n", " ");
    let mut statements = code.split(['\n', ';', ':']).map(str::trim);
    let mut modules = Vec::new();
    while let Some(statement) = statements.next() {
        let (package, names) = match statement.strip_prefix("from ") {
            Some(rest) => rest.split_once(" import").unwrap_or_default(),
            None => ("", statement.strip_prefix("import ").unwrap_or_default()),
        };
        let mut names = names.trim().to_owned();
        while names.starts_with('(')
            && !names.contains(')')
            && let Some(more) = statements.next()
        {
            names += more;
        }
        let package = package.trim();
        let dot = if package.is_empty() || package.ends_with('.') { "" } else { "." };
        let names = names.split([',', '(', ')']).filter_map(|name| name.split_whitespace().next());
        modules.extend(names.map(|name| format!("{package}{dot}{name}")));
    }
    modules
}

/// The files along a dotted name, from the first folder that has any.
fn files_of(module: &str, importer: &Path, roots: &[&Path]) -> Vec<PathBuf> {
    let name = module.trim_start_matches('.');
    let parts = name.split('.').take_while(|part| {
        !part.is_empty() && part.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    });
    let under = |root: &Path| {
        let (mut folder, mut files) = (root.to_owned(), Vec::new());
        for part in parts.clone() {
            folder.push(part);
            let candidates = [folder.join("__init__.py"), folder.with_extension("py")];
            files.extend(candidates.into_iter().find(|file| file.is_file()));
        }
        Some(files).filter(|files| !files.is_empty())
    };
    match module.len() - name.len() {
        0 => roots.iter().copied().find_map(under),
        dots => importer.ancestors().nth(dots).and_then(under),
    }
    .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_form_of_import_is_found() {
        let source = "import a, b.c as d  # import no\nif x: import e; from .f import *\n\
                      from .. import (g,  # one\n  h as i)\nfrom j import \\\n k\nimportant = 1";
        assert_eq!(super::imported(source), ["a", "b.c", "e", ".f.*", "..g", "..h", "j.k"]);
    }
}
