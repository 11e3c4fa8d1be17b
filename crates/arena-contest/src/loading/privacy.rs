//! What each bot of a run may read in its sandbox.

use std::path::{Path, PathBuf};

use bot_host::Sandbox;

use crate::bots::{BotSpec, Source};
use crate::identity::imported_files;

/// The paths that no bot may read, but for one whose own files are there.
#[derive(Default)]
pub(super) struct PrivatePaths(Vec<PathBuf>);

impl PrivatePaths {
    pub(super) fn add(&mut self, paths: &[PathBuf]) {
        self.0.extend(paths.iter().filter_map(|path| resolved(path)));
    }

    pub(super) fn add_bot<G>(&mut self, bot: &BotSpec<G>) {
        // A command may name an interpreter, which the other bots need too.
        let is_installed = |path: &PathBuf| path.with_file_name("").ends_with("bin");
        for path in own_paths(bot).into_iter().filter(|path| !is_installed(path)) {
            self.0.extend([folder_of(&path), path]);
        }
    }

    pub(super) fn sandbox_of<G>(&self, bot: &BotSpec<G>) -> Sandbox {
        let own = own_paths(bot);
        let holds_own = |path: &&PathBuf| own.iter().any(|own| own.starts_with(path));
        let mut sandbox = Sandbox::default();
        sandbox.readable = own.iter().map(|path| folder_of(path)).collect();
        sandbox.hidden = self.0.iter().filter(|path| !holds_own(path)).cloned().collect();
        sandbox
    }
}

/// A bot's team's folder, or else the files that it names.
fn own_paths<G>(bot: &BotSpec<G>) -> Vec<PathBuf> {
    let paths = match (&bot.team_folder, &bot.source) {
        (Some(folder), _) => vec![folder.clone()],
        (None, Source::Command(_)) => bot.files(),
        (None, _) => bot.path().into_iter().map(Path::to_owned).collect(),
    };
    paths.iter().filter_map(|path| path.canonicalize().ok()).collect()
}

fn folder_of(path: &Path) -> PathBuf {
    if path.is_dir() { path.to_owned() } else { path.with_file_name("") }
}

/// The real path of a file that may be yet to come.
fn resolved(path: &Path) -> Option<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path)).ok()
}

/// What a sandbox cannot prevent here, in a sentence, if there is anything.
pub(crate) fn sandbox_warning() -> Option<String> {
    let gaps = Sandbox::gaps();
    let list = gaps.join("; ");
    (!gaps.is_empty())
        .then(|| format!("On this system the sandbox is not whole. A bot can still: {list}."))
}

/// A sentence for each bot that imports code from another team's folder.
pub(super) fn borrowed_code<G>(bots: &[BotSpec<G>]) -> Vec<String> {
    let real_folder = |bot: &BotSpec<G>| bot.team_folder.as_ref()?.canonicalize().ok();
    let folders: Vec<Option<PathBuf>> = bots.iter().map(real_folder).collect();
    let mut sentences = Vec::new();
    for (bot, own) in bots.iter().zip(&folders) {
        let (Source::Python(file), Some(own)) = (&bot.source, own) else { continue };
        let imports = imported_files(file);
        let is_used = |folder: &&PathBuf| {
            *folder != own && imports.iter().any(|file| file.starts_with(folder))
        };
        if let Some(other) = folders.iter().flatten().find(is_used) {
            let [team, other] = [own, other].map(|folder| crate::files::name_of(folder));
            let file = crate::files::name_of(file);
            sentences.push(format!(
                "{team}/{file} imports code from {other}, which is another entrant's folder."
            ));
        }
    }
    sentences
}
