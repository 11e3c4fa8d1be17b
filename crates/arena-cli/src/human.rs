//! `human`: a person at the keyboard, as a contestant.

use std::cell::Cell;

use game_core::{BotRng, Contestant, Failure, Fault, Game, Thought};
use match_runner::Entrant;
use replay_view::terminal::{Key, KeySet, Keyboard, Prompt};

use crate::{Error, FrontEnd};

/// The `BOT` argument that gives a seat to the keyboard.
pub const HUMAN: &str = "human";

/// How keys become one game's actions. An action may take several keys.
pub trait Controls<G: Game> {
    /// What to show while the game waits for a key.
    fn prompt(&self, view: &G::View<'_>) -> Prompt;

    /// The action that this key completes, if any. It must be one that the rules allow.
    fn press(&mut self, view: &G::View<'_>, key: Key) -> Option<G::Action>;

    /// The action of a player who quits, if the game has one. Otherwise quitting is a crash.
    fn resignation(&self) -> Option<G::Action> {
        None
    }
}

/// Shares a keyboard between the humans of one game.
#[derive(Clone)]
pub(crate) struct Humans {
    keyboard: Keyboard,
    /// The keys of those who have no seat yet.
    unseated: Cell<&'static [KeySet]>,
}

impl Humans {
    pub(crate) fn new(keyboard: Keyboard, count: usize) -> Self {
        let sets: &[_] =
            if count == 1 { &[KeySet::Whole] } else { &[KeySet::Arrows, KeySet::Wasd] };
        Self { keyboard, unseated: Cell::new(sets) }
    }

    pub(crate) fn seat<F: FrontEnd>(&self, is_opponent: bool) -> Result<Entrant<F::Game>, Error> {
        let Some((&keys, rest)) = self.unseated.get().split_first() else {
            return Err(Error::input("a keyboard has room for two humans at most"));
        };
        self.unseated.set(rest);
        let controls = F::CONTROLS
            .ok_or_else(|| Error::input(format!("{} has no keys for a human", F::Game::NAME)))?;
        let keyboard = self.keyboard.clone();
        Ok(Entrant::from_contestants(HUMAN, move || {
            Box::new(Human { controls: controls(is_opponent), keyboard: keyboard.clone(), keys })
        }))
    }
}

struct Human<G> {
    controls: Box<dyn Controls<G>>,
    keyboard: Keyboard,
    keys: KeySet,
}

impl<G: Game> Contestant<G> for Human<G> {
    fn prepare(&mut self, _view: &G::View<'_>, _rng: &mut BotRng) -> Result<(), Failure> {
        Ok(())
    }

    fn choose(&mut self, view: &G::View<'_>, _rng: &mut BotRng) -> Result<G::Action, Failure> {
        loop {
            let mut prompt = self.controls.prompt(view);
            prompt.keys = self.keys;
            let Some(key) = self.keyboard.ask(prompt) else {
                let left = || Failure::new(Fault::Crash, "the player left the game").for_good();
                return self.controls.resignation().ok_or_else(left);
            };
            if let Some(action) = self.controls.press(view, key) {
                return Ok(action);
            }
        }
    }

    fn explain(&self, _view: &G::View<'_>) -> Option<Thought> {
        None
    }
}
