use crate::{BotRng, Game, Thought};

/// A player of the game `G`. One value plays one seat of one game, so it may remember anything.
///
/// A bot that draws only from `rng` plays the same game again from the same seed.
pub trait Bot<G: Game> {
    /// Called once before the first turn, for work such as planning a route.
    fn prepare(&mut self, _view: &G::View<'_>, _rng: &mut BotRng) {}

    /// Called on each turn in which the rules ask this seat.
    fn choose(&mut self, view: &G::View<'_>, rng: &mut BotRng) -> G::Action;

    /// Why it chose as it just did, from the same view. It is asked only when somebody is watching.
    fn explain(&self, _view: &G::View<'_>) -> Option<Thought> {
        None
    }
}
