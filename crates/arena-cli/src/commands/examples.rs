//! The examples in `--help`, made from a game's name, its first bots and its seats.

use clap::Command;
use game_core::Game;

use super::command_line::{game_command, is_top_level, program};
use crate::front_end::FrontEnd;
use crate::invocation::program_arguments;

/// Examples of a command that belongs to no game.
pub(crate) fn of_program(lines: &[&str]) -> String {
    listed(&program(), lines)
}

/// Examples of a game's commands. In them, `{a}` and `{b}` are two of its bots, `{seats}` is a bot
/// for each seat, and `{trial}` is a command that tries `me.py`.
pub(crate) fn of_game<F: FrontEnd>(lines: &[&str]) -> String {
    // Clap builds every command's help at each start, and a game may be slow to set up.
    let asks_for_help = |word| word == "help" || word == "--help" || word == "-h";
    let words = program_arguments();
    if words.len() > 2 && !words.into_iter().any(asks_for_help) {
        return String::new();
    }
    let game = F::Game::NAME;
    filled::<F>(&listed(&game_command(game, is_top_level(game)), lines))
}

/// A command that measures `bot` beside a built-in one, from the subcommand on.
pub(crate) fn trial<F: FrontEnd>(bot: &str) -> String {
    let first = F::bots().first().map_or(bot, |kind| kind.name());
    match fewest_bots::<F>() {
        1 => format!("eval {bot} {first} --games 20"),
        seats => format!("play {bot}{}", format!(" {first}").repeat(seats - 1)),
    }
}

fn listed(command: &str, lines: &[&str]) -> String {
    let heading = if lines.len() == 1 { "Example:" } else { "Examples:" };
    lines.iter().fold(heading.to_owned(), |text, line| format!("{text}\n  {command} {line}"))
}

fn filled<F: FrontEnd>(text: &str) -> String {
    let mut names: Vec<&str> = F::bots().iter().take(2).map(|kind| kind.name()).collect();
    names.resize(2, names.first().copied().unwrap_or("me.py"));
    // The first is usually the weakest, so the second leads.
    let seats: Vec<&str> = names.iter().rev().copied().cycle().take(fewest_bots::<F>()).collect();
    text.replace("{a}", names[1])
        .replace("{b}", names[0])
        .replace("{seats}", &seats.join(" "))
        .replace("{trial}", &trial::<F>("me.py"))
}

/// How many bots `play` needs under the default options.
fn fewest_bots<F: FrontEnd>() -> usize {
    let defaults = F::augment_args(Command::new("")).try_get_matches_from([""]);
    let Ok(options) = defaults.and_then(|matches| F::from_arg_matches(&matches)) else { return 1 };
    let others = usize::from(!options.opponents().is_empty());
    let fills = |&bots: &usize| options.game(bots).is_ok_and(|game| game.seats() == bots + others);
    (1..=8).find(fills).unwrap_or(1)
}

#[cfg(test)]
mod tests {
    use pyrat_rules::{PyRat, Setup};

    use super::*;
    use crate::{BotKind, Error};

    /// A game with one bot, which is always for two.
    #[derive(clap::Args)]
    struct ForTwo {}

    impl FrontEnd for ForTwo {
        type Game = PyRat;

        fn bots() -> Vec<BotKind<PyRat>> {
            vec![BotKind::plain::<pyrat_bots::Random>("lost", "")]
        }

        fn game(&self, _bots: usize) -> Result<PyRat, Error> {
            PyRat::new(Setup::current().players(2)).map_err(Error::input)
        }
    }

    #[test]
    fn examples_fill_every_seat_with_the_games_own_bots() {
        assert_eq!(
            filled::<ForTwo>(&listed("nim", &["play {seats}", "duel {a} {b}", "{trial}"])),
            "Examples:\n  nim play lost lost\n  nim duel lost lost\n  nim play me.py lost"
        );
    }
}
