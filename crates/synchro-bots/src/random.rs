use game_core::{Bot, BotRng};
use rand::RngExt;
use synchro_rules::{Action, Synchro, View};

/// A bot that draws one of the four moves or the attack, uniformly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Random;

impl Bot<Synchro> for Random {
    fn choose(&mut self, _view: &View, rng: &mut BotRng) -> Action {
        Action::USUAL[rng.random_range(0..Action::USUAL.len())]
    }
}
