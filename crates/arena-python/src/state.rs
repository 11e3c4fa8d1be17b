//! One moment of a game, for a search in Python. Boards, views and actions are the protocol's JSON.

use std::sync::Arc;

use arena_contest::{Error, GameOptions, Seating, SharedDialect};
use game_core::{Answer, Status};
use pyo3::prelude::*;
use replay_view::{Replay, terminal};
use serde_json::{Value, json};

use crate::errors::{exception, value_error};
use crate::games::{Encoded, for_game, picture};
use crate::request::{self, Setup};

#[pyclass]
pub(crate) struct State(Box<dyn AnyState>);

#[pymethods]
impl State {
    /// The opening of the board `seed`, or else the position of a bot's board and view.
    #[new]
    fn new(
        py: Python,
        setup: &str,
        players: usize,
        seed: u64,
        told: Option<&str>,
    ) -> PyResult<Self> {
        let setup: Setup = request::parse(setup)?;
        let told = told.map(request::parse).transpose()?;
        py.detach(|| for_game!(setup.game, start(&setup, players, seed, told))).map_err(exception)
    }

    fn copy(&self) -> Self {
        Self(self.0.boxed_clone())
    }

    fn step(&mut self, answers: &str) -> PyResult<()> {
        self.0.step(&request::parse::<Vec<Value>>(answers)?).map_err(exception)
    }

    fn seats(&self) -> usize {
        self.0.seats()
    }

    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// One of a seat's `board`, `view`, `legal_actions`, `metrics`, `outcome` and `reward`.
    fn describe(&self, part: &str, seat: i64) -> PyResult<String> {
        let seats = self.0.seats();
        let known = usize::try_from(seat).ok().filter(|&seat| seat < seats);
        let refusal = || value_error(format!("a seat is from 0 to {}, not {seat}", seats - 1));
        Ok(self.0.describe(part, known.ok_or_else(refusal)?).to_string())
    }

    fn text(&self) -> String {
        terminal::plain_text(&self.0.picture())
    }

    /// The stage and the scene, as the JSON of a replay.
    fn picture(&self) -> PyResult<String> {
        serde_json::to_string(&self.0.picture()).map_err(value_error)
    }
}

trait AnyState: Send + Sync {
    fn boxed_clone(&self) -> Box<dyn AnyState>;
    fn step(&mut self, answers: &[Value]) -> Result<(), Error>;
    fn seats(&self) -> usize;
    fn is_over(&self) -> bool;
    fn describe(&self, part: &str, seat: usize) -> Value;
    fn picture(&self) -> Replay;
}

/// A game, and how each of its seats is told about it.
pub(crate) struct Rules<G> {
    pub(crate) game: G,
    dialects: Vec<SharedDialect<G>>,
}

impl<G: Encoded> Rules<G> {
    pub(crate) fn new(options: &G::Options, game: G) -> Result<Arc<Self>, Error> {
        let has_two_sides = !options.opponents().is_empty();
        let mut dialects = Vec::new();
        for seat in 0..game.seats() {
            let seating = Seating::of_seat(seat, has_two_sides && seat > 0);
            dialects.extend(options.dialect(&game, seating)?);
        }
        Ok(Arc::new(Self { game, dialects }))
    }

    pub(crate) fn state(self: &Arc<Self>, state: G::State) -> State {
        State(Box::new(Moment { rules: Arc::clone(self), state }))
    }
}

struct Moment<G: Encoded> {
    rules: Arc<Rules<G>>,
    state: G::State,
}

fn start<G: Encoded>(
    setup: &Setup,
    players: usize,
    seed: u64,
    told: Option<[Value; 2]>,
) -> Result<State, Error> {
    let options = setup.options::<G>()?;
    let game = options.game(players)?;
    let (game, state) = match told {
        Some([board, view]) => game.resume(&board, &view, seed)?,
        None => {
            let opening = game.start(seed).map_err(Error::input)?;
            (game, opening)
        }
    };
    Ok(Rules::new(&options, game)?.state(state))
}

impl<G: Encoded> Moment<G> {
    fn answer(&self, seat: usize, answer: &Value) -> Result<Answer<G::Action>, Error> {
        let Rules { game, dialects } = &*self.rules;
        if !game.asks(&self.state, seat) {
            return Ok(Answer::NotAsked);
        }
        let action = dialects[seat].action(&game.view(&self.state, seat), answer);
        let refuse = |cause| Error::input(format!("seat {seat} cannot play {answer}: {cause}"));
        action.map(Answer::Action).map_err(refuse)
    }
}

impl<G: Encoded> AnyState for Moment<G> {
    fn boxed_clone(&self) -> Box<dyn AnyState> {
        self.rules.state(self.state.clone()).0
    }

    fn step(&mut self, answers: &[Value]) -> Result<(), Error> {
        let seats = self.seats();
        if self.is_over() {
            return Err(Error::input("the game is over"));
        }
        if answers.len() != seats {
            let given = answers.len();
            return Err(Error::input(format!(
                "give an action for each of {seats} seat(s), not {given}"
            )));
        }
        let answers = answers.iter().enumerate().map(|(seat, answer)| self.answer(seat, answer));
        let answers = answers.collect::<Result<Vec<_>, _>>()?;
        self.rules.game.step(&mut self.state, &answers);
        Ok(())
    }

    fn seats(&self) -> usize {
        self.rules.game.seats()
    }

    fn is_over(&self) -> bool {
        self.rules.game.status(&self.state) != Status::Playing
    }

    fn describe(&self, part: &str, seat: usize) -> Value {
        let Rules { game, dialects } = &*self.rules;
        let state = &self.state;
        match part {
            "board" => dialects[seat].board(&game.view(state, seat)),
            "view" => dialects[seat].view(&game.view(state, seat)),
            "legal_actions" if self.is_over() => json!([]),
            "legal_actions" => game.legal_answers(state, seat).into(),
            "metrics" => {
                let names = G::METRICS.iter().map(|metric| metric.name);
                names.zip(game.measure(state, seat)).collect()
            }
            "outcome" => json!(game.outcome(state, seat).filter(|_| self.is_over())),
            "reward" => game.total_reward(state, seat).into(),
            _ => Value::Null,
        }
    }

    fn picture(&self) -> Replay {
        picture(&self.rules.game, &self.state)
    }
}
