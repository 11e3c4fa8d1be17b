//! Flags as Python's `argparse` lets people type them.

use arena_cli::Error;
use clap::CommandFactory;

use super::Flags;

const TWO_LETTERS: [(&str, &str); 3] =
    [("-md", "--mud_density"), ("-mr", "--mud_range"), ("-mt", "--max_turns")];

/// Whether a flag is one that the original lacks. Those take no prefix, so as to spoil none.
pub(super) fn is_ours(flag: &str) -> bool {
    matches!(flag, "--interpreter" | "--wrap")
}

/// A command line for clap, with each long flag in full.
pub(super) fn spell_out(words: &[String]) -> Result<Vec<String>, Error> {
    let command = Flags::command();
    let longs = command.get_arguments().filter_map(|argument| argument.get_long());
    let known: Vec<String> = longs.chain(["help"]).map(|long| format!("--{long}")).collect();
    let spell = |word: &String| {
        let (flag, value) = word.split_at(word.find('=').unwrap_or(word.len()));
        Ok(format!("{}{value}", in_full(flag, &known)?))
    };
    [Ok("arena pyrat classic".to_owned())].into_iter().chain(words.iter().map(spell)).collect()
}

fn in_full<'a>(flag: &'a str, known: &'a [String]) -> Result<&'a str, Error> {
    if let Some(&(_, long)) = TWO_LETTERS.iter().find(|&&(short, _)| short == flag) {
        return Ok(long);
    }
    let Some(name) = flag.strip_prefix("--").filter(|name| !name.is_empty()) else {
        return Ok(flag);
    };
    let prefix = format!("--{}", name.replace('-', "_"));
    if ["--save_match", "--load_match"].contains(&prefix.as_str()) {
        return Err(Error::input(format!(
            "{flag} is a flag of a later fork of PyRat. Here, --save writes each game to saves/, \
             and `arena view FILE` shows one again"
        )));
    }
    let known = known.iter().map(String::as_str);
    if let Some(exact) = known.clone().find(|long| *long == prefix) {
        return Ok(exact);
    }
    let fitting: Vec<&str> =
        known.filter(|long| long.starts_with(&prefix) && !is_ours(long)).collect();
    match fitting[..] {
        [] => Ok(flag),
        [only] => Ok(only),
        _ => Err(Error::input(format!("{flag} is ambiguous: it may be {}", fitting.join(", ")))),
    }
}
