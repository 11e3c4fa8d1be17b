//! The built-in bots.

use arena_contest::{BotKind, Error, Parameter};
use tetris_learned::Learned;
use tetris_rules::{Random, Tetris, Weights};

use crate::controllers::{controller, lookahead};
use crate::policies;

pub(crate) fn all() -> Vec<BotKind<Tetris>> {
    vec![
        random(),
        controller("dellacherie", "Dellacherie's six weighted features", Weights::DELLACHERIE),
        controller("bcts", "Thiery and Scherrer's eight weighted features", Weights::BCTS),
        controller("dt10", "Nine weighted features, learnt for 10x10", Weights::DT10),
        controller("dt20", "Nine weighted features, learnt for 10x20", Weights::DT20),
        lookahead(),
        learned(),
        policies::simplified(),
        policies::exact(),
    ]
}

/// Whether `bot` names a built-in bot that takes no notice of the course's mark.
#[cfg(feature = "cli")]
pub(crate) fn ignores_mark(bot: &str) -> bool {
    let name = bot.split_once(':').map_or(bot, |(name, _settings)| name);
    ["dellacherie", "bcts", "dt10", "dt20", "lookahead", "learned", "exact"].contains(&name)
}

fn learned() -> BotKind<Tetris> {
    BotKind::new("learned", "A small network, trained for 10x10", |arguments, game: &Tetris| {
        if !Learned::can_play(&game.empty_board()) {
            return Err(Error::input("learned needs --width 10, and a --height of 10 or more"));
        }
        let bot = Learned::with_lookahead(arguments.get("moves")?);
        Ok(arguments.entrant(move || bot))
    })
    .with(Parameter::whole(
        "moves",
        1,
        1..=34,
        "how many of the best moves to search; 1 is no search",
    ))
}

fn random() -> BotKind<Tetris> {
    const ACTIONS: [(&str, Random); 2] = [("legal", Random::Legal), ("all", Random::All)];
    BotKind::new("random", "Any rotation and column", |arguments, _| {
        let bot = arguments.choice("actions", &ACTIONS)?;
        Ok(arguments.entrant(move || bot))
    })
    .with(Parameter::choice(
        "actions",
        "legal",
        &ACTIONS,
        "all includes those that stick out",
    ))
}
