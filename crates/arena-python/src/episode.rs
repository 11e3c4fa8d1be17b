//! One game of an environment: the learners' actions come from Python, and bots fill the other seats.
//!
//! This is not a `Referee`, which stays on one thread and times and records every answer. An episode
//! must move between threads, and takes millions of steps a second.

use std::mem;

use arena_contest::{Entrant, Error};
use game_core::{Answer, BotRng, Contestant, Failure, Fault, Game, Status, bot_rng, scramble};
use send_wrapper::SendWrapper;

use crate::games::Encoded;

/// Who fills a seat.
pub(crate) enum Occupant<G> {
    /// This many learners.
    Agents(usize),
    Bot(Entrant<G>),
}

pub(crate) struct Episode<G: Encoded> {
    pub(crate) state: G::State,
    pub(crate) steps: u64,
    seed: u64,
    /// By seat.
    bots: Vec<Option<Opponent<G>>>,
    answers: Vec<Answer<G::Action>>,
}

impl<G: Encoded> Episode<G> {
    /// An episode that opens with `state`. Its bots draw as in `arena GAME play --seed`.
    pub(crate) fn at(state: G::State, seats: &[Occupant<G>], seed: u64) -> Self {
        let opponent = |(seat, occupant): (usize, &Occupant<G>)| match occupant {
            Occupant::Agents(_) => None,
            Occupant::Bot(entrant) => Some(Opponent::new(entrant.clone(), seat, seed)),
        };
        let bots = seats.iter().enumerate().map(opponent).collect();
        Self { state, steps: 0, seed, bots, answers: Vec::new() }
    }

    /// Begins again, on the board `seed` or else on one that follows from the last.
    pub(crate) fn restart(
        &mut self,
        game: &G,
        seats: &[Occupant<G>],
        seed: Option<u64>,
    ) -> Result<(), Error> {
        for bot in self.bots.iter_mut().flatten() {
            bot.finish(game, &self.state);
        }
        let seed = seed.unwrap_or(scramble(self.seed));
        *self = Self::at(game.start(seed).map_err(Error::input)?, seats, seed);
        Ok(())
    }

    /// Plays one turn, given a number for each agent. A bot's failures go to `on_failure`.
    pub(crate) fn step(
        &mut self,
        game: &G,
        seats: &[Occupant<G>],
        mut numbers: &[usize],
        on_failure: &mut impl FnMut(&str, &Failure),
    ) {
        if game.status(&self.state) != Status::Playing {
            return;
        }
        self.answers.clear();
        for (seat, (occupant, bot)) in seats.iter().zip(&mut self.bots).enumerate() {
            let members = if let Occupant::Agents(members) = *occupant { members } else { 0 };
            let own_numbers = numbers.split_off(..members).unwrap_or_default();
            let action = match bot {
                _ if !game.asks(&self.state, seat) => {
                    self.answers.push(Answer::NotAsked);
                    continue;
                }
                Some(bot) => bot.choose(game, &self.state, on_failure),
                None => Ok(game.action(seat, own_numbers)),
            };
            self.answers.push(match action {
                Ok(action) if game.allows(&self.state, seat, &action) => Answer::Action(action),
                Ok(_) => Answer::Fault(Fault::Illegal),
                Err(fault) => Answer::Fault(fault),
            });
        }
        game.step(&mut self.state, &self.answers);
        self.steps += 1;
    }
}

/// A bot in one episode.
///
/// A bot belongs to the thread that made it, yet Python may step an environment from any thread.
/// Another thread therefore gets a new bot, which goes on from the present position.
struct Opponent<G> {
    entrant: Entrant<G>,
    seat: usize,
    rng: BotRng,
    bot: Option<SendWrapper<Box<dyn Contestant<G>>>>,
    /// The fault that put it out of the game.
    out: Option<Fault>,
}

impl<G: Game> Opponent<G> {
    fn new(entrant: Entrant<G>, seat: usize, seed: u64) -> Self {
        Self { entrant, seat, rng: bot_rng(seed, seat), bot: None, out: None }
    }

    fn choose(
        &mut self,
        game: &G,
        state: &G::State,
        on_failure: &mut impl FnMut(&str, &Failure),
    ) -> Result<G::Action, Fault> {
        if let Some(fault) = self.out {
            return Err(fault);
        }
        self.ask(&game.view(state, self.seat)).map_err(|failure| {
            on_failure(self.entrant.name(), &failure);
            self.out = failure.is_for_good.then_some(failure.fault);
            failure.fault
        })
    }

    fn ask(&mut self, view: &G::View<'_>) -> Result<G::Action, Failure> {
        let bot = match self.take_bot() {
            Some(bot) => self.bot.insert(bot),
            None => {
                let bot = self.bot.insert(SendWrapper::new(self.entrant.bot()));
                bot.load(&mut self.rng, false)?;
                bot.prepare(view, &mut self.rng)?;
                bot
            }
        };
        bot.choose(view, &mut self.rng)
    }

    /// Ends its game, so that an outside bot's process can be used again.
    fn finish(&mut self, game: &G, state: &G::State) {
        if let Some(mut bot) = self.take_bot() {
            bot.finish(&game.view(state, self.seat));
        }
    }
}

impl<G> Opponent<G> {
    /// Its bot, if that is this thread's. Another thread's cannot even be dropped.
    fn take_bot(&mut self) -> Option<SendWrapper<Box<dyn Contestant<G>>>> {
        mem::forget(self.bot.take_if(|bot| !bot.valid()));
        self.bot.take()
    }
}

impl<G> Drop for Opponent<G> {
    fn drop(&mut self) {
        self.take_bot();
    }
}
