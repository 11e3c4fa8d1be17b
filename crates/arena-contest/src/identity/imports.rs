//! The files of its author's that a Python bot imports, found by reading its `import` lines.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::source_text::{self, python_code};
use crate::error::Error;

/// A bot imports from its own folder and from the two above it.
const FOLDERS: usize = 3;

/// How the folders above a bot are found, if its path has `..` in it.
#[derive(Clone, Copy)]
pub(crate) enum Dots {
    Resolved,
    /// As the first release did, whose journals name the modules that it found that way.
    AsTyped,
}

/// A file that another imports.
pub(crate) struct Module {
    pub(crate) path: PathBuf,
    source: String,
}

/// A bot's own code, and then each module that it reaches, under its path from an import folder.
///
/// A bot behind a link can also import from around the real file. Journals of the first release
/// have no names for those modules, so they are left to the bot's own reports.
pub(crate) fn sources(bot: &Path, dots: Dots) -> Result<Vec<(Option<String>, String)>, Error> {
    let code = python_code(bot)?;
    let bot = std::path::absolute(bot).map_err(Error::input)?;
    let bot = match dots {
        Dots::Resolved => without_dots(&bot),
        Dots::AsTyped => bot,
    };
    let roots = import_folders(&bot);
    let modules = modules(&bot, &code, &roots);
    let mut found = vec![(None, code)];
    for Module { path, source } in modules {
        found.push((Some(name_from(&roots, &path)), source));
    }
    Ok(found)
}

/// The files of its author's that a bot imports.
pub(crate) fn imported_files(bot: &Path) -> Vec<PathBuf> {
    let (Ok(code), Ok(bot)) = (python_code(bot), bot.canonicalize()) else { return Vec::new() };
    modules(&bot, &code, &import_folders(&bot)).into_iter().map(|module| module.path).collect()
}

fn import_folders(bot: &Path) -> Vec<PathBuf> {
    bot.ancestors().skip(1).take(FOLDERS).map(Path::to_owned).collect()
}

/// Every module in `roots` that the `code` of `script` imports, directly or not.
pub(crate) fn modules(script: &Path, code: &str, roots: &[PathBuf]) -> Vec<Module> {
    let mut seen: HashSet<PathBuf> = script.canonicalize().into_iter().collect();
    let mut pending = vec![(script.to_owned(), imported(code))];
    let mut found = Vec::new();
    while let Some((importer, names)) = pending.pop() {
        for path in names.iter().flat_map(|name| files_of(name, &importer, roots)) {
            // A module that cannot be read cannot be imported either.
            if path.canonicalize().is_ok_and(|real| seen.insert(real))
                && let Ok(source) = source_text::read(&path)
            {
                pending.push((path.clone(), imported(&source)));
                found.push(Module { path, source });
            }
        }
    }
    found
}

/// An absolute path with no `..`, as `without_dots` in bot-host's `arena_files.py` gives it.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        if part != Component::ParentDir {
            plain.push(part);
            continue;
        }
        // After a link, `..` leads above the place that it points to.
        if plain.is_symlink() {
            plain = plain.canonicalize().unwrap_or(plain);
        }
        plain.pop();
    }
    plain
}

/// The same wherever the folders are copied to, as in `../lib/search.py`.
fn name_from(roots: &[PathBuf], path: &Path) -> String {
    let within = |(up, root): (usize, &PathBuf)| Some((up, path.strip_prefix(root).ok()?));
    let (up, rest) = roots.iter().enumerate().find_map(within).unwrap_or((0, path));
    "../".repeat(up) + &rest.to_string_lossy().replace('\\', "/")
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
pub(crate) fn files_of(module: &str, importer: &Path, roots: &[PathBuf]) -> Vec<PathBuf> {
    let name = module.trim_start_matches('.');
    let parts = name.split('.').take_while(|part| {
        !part.is_empty() && part.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
    });
    let under = |root: &Path| {
        let mut folder = root.to_owned();
        let mut files = Vec::new();
        for part in parts.clone() {
            folder.push(part);
            let candidates = [folder.join("__init__.py"), folder.with_extension("py")];
            files.extend(candidates.into_iter().find(|file| file.is_file()));
        }
        Some(files).filter(|files| !files.is_empty())
    };
    match module.len() - name.len() {
        0 => roots.iter().map(PathBuf::as_path).find_map(under),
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
