//! The generated files that bots play by: the Tetris policies, and the trained weights.
//!
//! To add a file, add a line to [`ENTRIES`].

mod champion;
mod learned;
mod tetris;
mod trained;

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use clap::builder::PossibleValuesParser;

use self::trained::Trained;
use crate::workspace::root;

#[derive(Default, clap::Args)]
pub(crate) struct Options {
    /// Change nothing, and fail if a file is stale
    #[arg(long)]
    check: bool,
    /// Include the exact 6x6 policies, which are not committed
    #[arg(long)]
    large: bool,
    /// Only this file, which is trained again if it is a trained one. It may be given several times
    #[arg(long, value_name = "NAME", value_parser = names())]
    only: Vec<String>,
    /// Train the trained files again, stale or not. The champion's takes a quarter of an hour
    #[arg(long)]
    train: bool,
}

struct Entry {
    name: &'static str,
    source: Source,
}

enum Source {
    /// Quick to make, so it is made every time. It goes in `data/tetris`.
    Solved(fn() -> Result<tetris::Solved>),
    /// The same, but too large to commit, so git ignores its folder.
    Large(fn() -> Result<tetris::Solved>),
    /// Slow to make, so it is made only on request.
    Trained(Trained),
}

const ENTRIES: &[Entry] = &[
    Entry { name: "simplified-4x4", source: Source::Solved(|| tetris::simplified(4)) },
    Entry { name: "simplified-5x5", source: Source::Solved(|| tetris::simplified(5)) },
    Entry { name: "simplified-6x6", source: Source::Solved(|| tetris::simplified(6)) },
    Entry { name: "exact-4x4", source: Source::Solved(|| tetris::exact(4, None)) },
    Entry { name: "exact-5x5", source: Source::Solved(|| tetris::exact(5, None)) },
    Entry { name: "exact-6x6-holes-4", source: Source::Large(|| tetris::exact(6, Some(4))) },
    Entry { name: "exact-6x6", source: Source::Large(|| tetris::exact(6, None)) },
    Entry { name: "champion", source: Source::Trained(champion::NETWORK) },
    Entry { name: "learned", source: Source::Trained(learned::NETWORK) },
];

fn names() -> PossibleValuesParser {
    PossibleValuesParser::new(ENTRIES.iter().map(|entry| entry.name))
}

/// How a file stands after its turn.
#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Unchanged,
    Changed,
    Stale,
}

/// Fails if a committed file is stale.
pub(crate) fn check() -> Result<()> {
    run(&Options { check: true, ..Options::default() })
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let entries: Vec<&Entry> = ENTRIES.iter().filter(|entry| options.selects(entry)).collect();
    let mut advice = Vec::new();
    for (number, entry) in (1..).zip(&entries) {
        let name = entry.name;
        eprintln!("[{number}/{}] {name}", entries.len());
        let start = Instant::now();
        let (state, score) = entry.update(options).with_context(|| format!("in {name}"))?;
        let word = match state {
            State::Unchanged => "unchanged",
            State::Changed => "changed",
            State::Stale => "stale",
        };
        println!("{}: {word}; {score} ({:.1} s)", entry.path(), start.elapsed().as_secs_f64());
        if state == State::Stale {
            advice.push(format!("{name} is stale: run `cargo xtask policies --only {name}`"));
        }
    }
    if options.check && !advice.is_empty() {
        bail!(advice.join("\n"));
    }
    advice.iter().for_each(|line| println!("{line}"));
    Ok(())
}

impl Options {
    fn trains(&self) -> bool {
        self.train || !(self.only.is_empty() || self.check)
    }

    fn selects(&self, entry: &Entry) -> bool {
        if self.only.is_empty() {
            return self.large || !matches!(entry.source, Source::Large(_));
        }
        self.only.iter().any(|name| name == entry.name)
    }
}

impl Entry {
    /// From the workspace's root.
    fn path(&self) -> String {
        match &self.source {
            Source::Solved(_) => format!("data/tetris/{}.policy", self.name),
            Source::Large(_) => format!("data/tetris/large/{}.policy", self.name),
            Source::Trained(trained) => trained.path.to_owned(),
        }
    }

    /// Brings the file up to date as far as `options` allow, and says what it scores.
    fn update(&self, options: &Options) -> Result<(State, String)> {
        let path = root().join(self.path());
        match &self.source {
            Source::Solved(solve) | Source::Large(solve) => {
                let solved = solve()?;
                Ok((store(&path, &solved.bytes, options.check)?, solved.score))
            }
            Source::Trained(trained) => trained.update(&path, options),
        }
    }
}

/// Makes the file hold `bytes`, unless this is only a `check`.
fn store(path: &Path, bytes: &[u8], check: bool) -> Result<State> {
    if fs::read(path).is_ok_and(|stored| stored == bytes) {
        return Ok(State::Unchanged);
    }
    if check {
        return Ok(State::Stale);
    }
    fs::create_dir_all(path.parent().context("a file has a folder")?)?;
    let aside = path.with_added_extension("new");
    fs::write(&aside, bytes)?;
    fs::rename(aside, path)?;
    Ok(State::Changed)
}

#[test]
fn a_file_is_written_only_if_it_differs_and_this_is_no_check() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large/file");
    assert_eq!(store(&path, b"one", false).unwrap(), State::Changed);
    assert_eq!(store(&path, b"two", true).unwrap(), State::Stale);
    assert_eq!(store(&path, b"one", false).unwrap(), State::Unchanged);
}
