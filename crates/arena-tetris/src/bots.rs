use arena_cli::BotKind;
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
        policies::simplified(),
        policies::exact(),
    ]
}

fn random() -> BotKind<Tetris> {
    BotKind::new("random", "Any rotation and column", |arguments, _| {
        let bot = arguments.parse("actions", "legal or all", |word| match word {
            "legal" => Some(Random::Legal),
            "all" => Some(Random::All),
            _ => None,
        })?;
        Ok(arguments.entrant(move || bot))
    })
    .parameter("actions", "legal", "legal, or all to include those that stick out")
}
