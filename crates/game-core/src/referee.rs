//! The referee of one game, which its caller steps a turn at a time.
//!
//! One turn is [`Referee::step_with`]. A *seat* is one player's place in the game, and a
//! [`Contestant`] fills it: a bot in this process or in another. Each seat gives an [`Answer`],
//! which is an action, a *fault* (a timeout, a crash or an illegal action), or nothing if the rules
//! did not ask it. The referee only counts faults, and the rules decide what they do to the game.
//! A game is *cut* if it is stopped at a limit on its length.

use crate::seat::Seat;
use crate::{Answer, Contestant, Game, Record, SetupError, Status, Thought, Turn};

/// One game in progress. [`play`](crate::play) is a loop around [`step`](Self::step).
///
/// It does not borrow the rules, so it can be stored beside them. Every call takes the same `game`.
pub struct Referee<G: Game> {
    seed: u64,
    state: G::State,
    seats: Vec<Seat<G>>,
    /// How many turns have been played.
    turns: u64,
    /// What each seat answered in the last turn.
    answers: Vec<Answer<G::Action>>,
    /// How each seat explained that answer. It stays empty unless the game is watched.
    thoughts: Vec<Option<Thought>>,
    is_watched: bool,
}

impl<G: Game> Referee<G> {
    /// Sets up the board `seed`, and lets each contestant prepare.
    ///
    /// # Errors
    /// If the contestants do not fill the seats, or the game has no such board.
    pub fn start(
        game: &G,
        seed: u64,
        contestants: Vec<Box<dyn Contestant<G>>>,
    ) -> Result<Self, SetupError> {
        Self::new(game, seed, contestants, false)
    }

    /// As [`start`](Self::start), but the contestants are also asked for their thoughts.
    ///
    /// # Errors
    /// As [`start`](Self::start).
    pub fn start_watched(
        game: &G,
        seed: u64,
        contestants: Vec<Box<dyn Contestant<G>>>,
    ) -> Result<Self, SetupError> {
        Self::new(game, seed, contestants, true)
    }

    fn new(
        game: &G,
        seed: u64,
        contestants: Vec<Box<dyn Contestant<G>>>,
        is_watched: bool,
    ) -> Result<Self, SetupError> {
        if contestants.len() != game.seats() {
            let message =
                format!("the game is for {} bot(s), not {}", game.seats(), contestants.len());
            return Err(SetupError::new(message));
        }
        let state = game.start(seed)?;
        let mut seats = Vec::new();
        for (index, contestant) in contestants.into_iter().enumerate() {
            seats.push(Seat::new(index, contestant, seed, is_watched));
        }
        for seat in &mut seats {
            seat.prepare(game, &state);
        }
        Ok(Self { seed, state, seats, turns: 0, answers: vec![], thoughts: vec![], is_watched })
    }

    /// Whether the game has ended, or was cut at its limit.
    pub fn is_over(&self, game: &G) -> bool {
        game.status(&self.state) != Status::Playing
    }

    /// Plays one turn: every seat answers from the same state, and the rules apply the answers
    /// together. Once the game is over, this does nothing.
    pub fn step(&mut self, game: &G) {
        self.step_with(game, |_| None);
    }

    /// As [`step`](Self::step), but where `given` has an action for a seat, its contestant is not
    /// asked. That is how a caller plays a seat itself.
    pub fn step_with(&mut self, game: &G, mut given: impl FnMut(usize) -> Option<G::Action>) {
        if self.is_over(game) {
            return;
        }
        self.turns += 1;
        self.answers.clear();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            self.answers.push(seat.answer(game, &self.state, self.turns, given(index)));
        }
        if self.is_watched {
            self.thoughts = self.seats.iter().map(|seat| seat.thought(game, &self.state)).collect();
        }
        game.step(&mut self.state, &self.answers);
    }

    /// The turn that was played last, with the state that resulted.
    pub fn last_turn(&self) -> Turn<'_, G> {
        Turn {
            number: self.turns,
            answers: &self.answers,
            thoughts: &self.thoughts,
            state: &self.state,
        }
    }

    /// Shows the contestants the end, and measures each seat. A game that is not over counts as cut.
    pub fn finish(self, game: &G) -> Record {
        // Once every bot has crashed, it is not the limit that ends their play.
        let all_crashed = self.seats.iter().all(Seat::has_crashed);
        let cut = game.status(&self.state) != Status::Over && !all_crashed;
        let stalled = cut && game.has_stalled(&self.state);
        let seats = self.seats.into_iter().map(|seat| seat.finish(game, &self.state, self.turns));
        Record { seed: self.seed, cut, stalled, seats: seats.collect() }
    }
}
