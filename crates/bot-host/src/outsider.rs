//! One outside bot in one game: its clocks, and what its faults cost it.

use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use game_core::{BotRng, Contestant, Failure, Fault, Game, Thought};
use rand::Rng;

use crate::connection::{Connection, Silence};
use crate::host::Source;
use crate::printed::excerpt;
use crate::protocol::{Reply, Request};
use crate::{Clocks, Dialect, Late};

/// A bot is given up as hung once it is late by its whole limit again, and at least by this much.
const PATIENCE: Duration = Duration::from_secs(1);
/// A bot is also given up after this many faults in a row.
const MOST_FAULTS: u32 = 100;

/// A request that has missed its limit.
struct Overdue {
    is_turn: bool,
    hung_at: Instant,
}

pub(crate) struct Outsider<G> {
    source: Arc<Source>,
    dialect: Arc<dyn Dialect<G>>,
    clocks: Clocks,
    /// `None` before it has loaded, and once it is out of the game.
    connection: Option<Connection>,
    takes_another_game: bool,
    watched: bool,
    overdue: Option<Overdue>,
    faults_in_a_row: u32,
    thought: serde_json::Value,
    printed: String,
}

impl<G: Game> Outsider<G> {
    pub(crate) fn new(source: Arc<Source>, dialect: Arc<dyn Dialect<G>>, clocks: Clocks) -> Self {
        Self {
            source,
            dialect,
            clocks,
            connection: None,
            takes_another_game: false,
            watched: false,
            overdue: None,
            faults_in_a_row: 0,
            thought: serde_json::Value::Null,
            printed: String::new(),
        }
    }

    fn ask(&mut self, request: Request, limit: Option<Duration>) -> Result<Reply, Failure> {
        let is_turn = matches!(request, Request::Turn { .. });
        if let Some(connection) = &mut self.connection {
            connection.send(request);
        }
        self.wait(limit).unwrap_or_else(|| {
            let limit = limit.unwrap_or_default();
            self.overdue = Some(Overdue { is_turn, hung_at: Instant::now() + limit.max(PATIENCE) });
            let what = if is_turn { "answer" } else { "finish preparing" };
            Err(Failure::new(
                Fault::Timeout,
                format!("it did not {what} within {} ms", limit.as_millis()),
            ))
        })
    }

    /// `None` if the bot is still thinking.
    fn wait(&mut self, limit: Option<Duration>) -> Option<Result<Reply, Failure>> {
        let heard = self.connection.as_mut().map(|connection| connection.receive(limit));
        Some(match heard.unwrap_or_else(|| Err(Silence::Gone("it is out of the game".into()))) {
            Ok(Reply { error: Some(cause), .. }) => Err(Failure::new(Fault::Crash, cause)),
            Ok(reply) => Ok(reply),
            Err(Silence::Late) => return None,
            Err(Silence::Nonsense(cause)) => Err(Failure::new(Fault::Illegal, cause)),
            Err(Silence::Gone(cause)) => Err(self.give_up(Failure::new(Fault::Crash, cause))),
        })
    }

    fn give_up(&mut self, failure: Failure) -> Failure {
        if let Some(mut connection) = self.connection.take() {
            connection.stop(false);
            self.printed = connection.printed.text();
        }
        failure.for_good()
    }

    /// This turn's reply: to an overdue request if the rules play that, or else to a new one.
    fn turn(&mut self, view: &G::View<'_>) -> Result<Reply, Failure> {
        if let Some(overdue) = self.overdue.take() {
            let patience = overdue.hung_at.saturating_duration_since(Instant::now());
            let limit = self.clocks.turn.map_or(patience, |limit| limit.min(patience));
            let Some(reply) = self.wait(Some(limit)) else {
                if Instant::now() >= overdue.hung_at {
                    return Err(self.give_up(Failure::new(Fault::Timeout, "it hung")));
                }
                self.overdue = Some(overdue);
                return Err(Failure::new(Fault::Timeout, "it was still thinking"));
            };
            if reply.is_err() || (overdue.is_turn && self.clocks.late == Late::Played) {
                return reply;
            }
        }
        self.ask(Request::Turn { view: self.dialect.view(view) }, self.clocks.turn)
    }
}

impl<G: Game> Contestant<G> for Outsider<G> {
    fn load(&mut self, rng: &mut BotRng, watched: bool) -> Result<(), Failure> {
        let connected = self.source.connect(rng.next_u32());
        let (connection, hello) =
            connected.map_err(|error| Failure::new(Fault::Crash, error.to_string()).for_good())?;
        (self.connection, self.takes_another_game, self.watched) =
            (Some(connection), hello.again, watched);
        Ok(())
    }

    fn prepare(&mut self, view: &G::View<'_>, _rng: &mut BotRng) -> Result<(), Failure> {
        let millis = |limit: Option<Duration>| limit.unwrap_or_default().as_millis();
        let start = Request::Start {
            prep_ms: millis(self.clocks.preparation),
            turn_ms: millis(self.clocks.turn),
            explain: self.watched,
            board: self.dialect.board(view),
            view: self.dialect.view(view),
        };
        self.ask(start, self.clocks.preparation).map(drop)
    }

    fn choose(&mut self, view: &G::View<'_>, _rng: &mut BotRng) -> Result<G::Action, Failure> {
        self.thought.take();
        let action = self.turn(view).and_then(|reply| {
            self.thought = reply.thought;
            self.dialect.action(view, &reply.action).map_err(|expected| {
                let answer = excerpt(&reply.action.to_string());
                Failure::new(Fault::Illegal, format!("it answered {answer}: {expected}"))
            })
        });
        let is_broken = action.as_ref().is_err_and(|failure| failure.fault != Fault::Timeout);
        self.faults_in_a_row = if is_broken { self.faults_in_a_row + 1 } else { 0 };
        action.map_err(|failure| {
            if self.faults_in_a_row < MOST_FAULTS { failure } else { self.give_up(failure) }
        })
    }

    fn explain(&self, _view: &G::View<'_>) -> Option<Thought> {
        serde_json::from_value(self.thought.clone()).ok()
    }

    fn finish(&mut self, view: &G::View<'_>) -> (String, Option<Failure>) {
        let Some(mut connection) = self.connection.take() else {
            return (take(&mut self.printed), None);
        };
        // The game is decided, so neither silence nor an exit is a fault any more.
        let farewell = self.overdue.is_none().then(|| {
            connection.send(Request::End { view: self.dialect.last_view(view) });
            connection.receive(self.clocks.preparation.map(|limit| limit.max(PATIENCE))).ok()
        });
        let farewell = farewell.flatten();
        let is_kept = self.takes_another_game && farewell.is_some();
        if !is_kept {
            connection.stop(farewell.is_some());
        }
        let printed = take(&mut connection.printed).text();
        if is_kept {
            self.source.release(connection);
        }
        (
            printed,
            farewell.and_then(|reply| reply.error).map(|cause| Failure::new(Fault::Crash, cause)),
        )
    }
}
