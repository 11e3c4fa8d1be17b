//! A second bot, which is asked at each turn what it would have done in a player's place.

use std::collections::BTreeSet;

use game_core::scene::{Item, Scene, Spot};
use game_core::{Answer, BotRng, Contestant, Game, Turn, bot_rng};
use match_runner::Entrant;

use crate::limits::{MAX_PARTS, MAX_TEXT};
use crate::{Advice, bounded};

/// The advisor of one seat, for [`Recorder::watch_advised`](crate::Recorder::watch_advised).
#[doc(hidden)] // For arena-contest, and no part of our interface.
pub struct Advisor<G: Game> {
    /// The state before the next turn.
    state: Option<G::State>,
    pub(crate) entrant: Entrant<G>,
    seat: usize,
    rng: BotRng,
    /// A bot may follow a plan. So it is kept only while the game goes its way.
    bot: Option<Box<dyn Contestant<G>>>,
}

impl<G: Game> Advisor<G> {
    /// It has the seat's own random stream, so a bot that advises itself finds nothing to mark.
    pub fn new(entrant: Entrant<G>, seat: usize, seed: u64) -> Self {
        Self { state: None, entrant, seat, rng: bot_rng(seed, seat), bot: None }
    }

    /// Its advice on `turn`, which led from the first of these scenes to the second.
    pub(crate) fn review(
        &mut self,
        game: &G,
        turn: &Turn<G>,
        [scene_before, scene_after]: [&Scene; 2],
    ) -> Option<Advice> {
        let before = &self.state.replace(turn.state.clone())?;
        if !game.asks(before, self.seat) {
            return None;
        }
        let action = self.choose(game, before)?;
        let mut answers = turn.answers.to_vec();
        answers[self.seat] = Answer::Action(action.clone());
        let mut state = before.clone();
        game.step(&mut state, &answers);
        let other = game.scene(&Turn::new(turn.number, &answers, &state), scene_before);
        // Two names for one move, such as two rotations of a square, lead to the same scene.
        if other.spots == scene_after.spots && items(&other) == items(scene_after) {
            return None;
        }
        self.dismiss(game, before);
        let mut spots = match game.action_cells(before, &action) {
            cells if cells.is_empty() => other_spots(&other, scene_after),
            cells => cells.into_iter().map(|cell| cell.map(f32::from)).collect(),
        };
        spots.truncate(MAX_PARTS);
        let action = bounded::clip(&game.describe(&action), MAX_TEXT);
        Some(Advice { seat: self.seat, action, spots })
    }

    /// `None` if it fails, in which case the next turn has a new bot.
    fn choose(&mut self, game: &G, state: &G::State) -> Option<G::Action> {
        let view = game.view(state, self.seat);
        let mut bot = match self.bot.take() {
            Some(bot) => bot,
            None => {
                let mut bot = self.entrant.bot();
                bot.load(&mut self.rng, false).ok()?;
                bot.prepare(&view, &mut self.rng).ok()?;
                bot
            }
        };
        let action = bot.choose(&view, &mut self.rng).ok()?;
        self.bot = Some(bot);
        game.allows(state, self.seat, &action).then_some(action)
    }

    /// Ends its game, so that an outside bot's process can be used again.
    fn dismiss(&mut self, game: &G, state: &G::State) {
        if let Some(mut bot) = self.bot.take() {
            bot.finish(&game.view(state, self.seat));
        }
    }
}

fn items(scene: &Scene) -> BTreeSet<&Item> {
    scene.items.iter().collect()
}

/// The actors' places in `other` that are not those of the `real` scene.
fn other_spots(other: &Scene, real: &Scene) -> Vec<Spot> {
    let pairs = other.spots.iter().zip(&real.spots);
    pairs.filter(|(other, real)| other != real).filter_map(|(other, _)| *other).collect()
}
