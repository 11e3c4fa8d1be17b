//! The answers of a script's game, from which the referee plays it again as a replay.

use std::vec;

use arena_cli::Error;
use game_core::{Answer, BotRng, Contestant, Failure, Thought};
use pyrat_rules::{Move, PyRat, View};
use replay_view::{Recorder, Replay};

/// Each seat's answers, without the turns in which it was not asked.
pub(super) struct Transcript(Vec<Vec<Answer<Move>>>);

impl Transcript {
    pub(super) fn new(seats: usize) -> Self {
        Self(vec![Vec::new(); seats])
    }

    pub(super) fn add(&mut self, seat: usize, answer: Answer<Move>) {
        self.0[seat].push(answer);
    }

    /// `game` must have one board only, and stop where the script's game did.
    pub(super) fn replay(&self, game: &PyRat, names: Vec<String>) -> Result<Replay, Error> {
        let seat = |answers: &Vec<_>| Box::new(Echo(answers.clone().into_iter())) as _;
        let seats = self.0.iter().map(seat).collect();
        let mut replay = Recorder::new(game, None, names).play(0, seats).map_err(Error::failure)?;
        // A script's game has no turn limit.
        replay.ending.iter_mut().for_each(|ending| ending.cut = false);
        Ok(replay)
    }
}

struct Echo(vec::IntoIter<Answer<Move>>);

impl Contestant<PyRat> for Echo {
    fn prepare(&mut self, _view: &View, _rng: &mut BotRng) -> Result<(), Failure> {
        Ok(())
    }

    fn choose(&mut self, _view: &View, _rng: &mut BotRng) -> Result<Move, Failure> {
        match self.0.next() {
            Some(Answer::Action(chosen)) => Ok(chosen),
            Some(Answer::Fault(fault)) => Err(Failure::new(fault, "")),
            _ => Ok(Move::Stay),
        }
    }

    fn explain(&self, _view: &View) -> Option<Thought> {
        None
    }
}
