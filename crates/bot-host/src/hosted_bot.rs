//! One outside bot in one game: its clocks, and what its faults cost it.
//!
//! No limit here depends on earlier games, so a game ends alike in a whole run, a resumed one and
//! a shard.

use std::mem::take;
use std::sync::Arc;
use std::time::{Duration, Instant};

use game_core::{BotRng, Contestant, Failure, Fault, Game, Thought};
use rand::Rng;

use crate::connection::{Connection, NoReply};
use crate::launcher::Launcher;
use crate::printed::excerpt;
use crate::protocol::{Reply, Request};
use crate::{Clocks, Dialect, Late};

/// A bot may be late by its whole limit again, and at least by this much.
const LEAST_TIME_UNTIL_HUNG: Duration = Duration::from_secs(5);
/// A bot is also given up after this many faults in a row.
const MOST_FAULTS: u32 = 100;

/// A bot that answers a turn within this time is kept on our core.
const QUICK_ANSWER: Duration = Duration::from_millis(1);

/// What a bot is asked to do against a clock.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Preparation,
    Turn,
}

/// A request that has missed its limit.
#[derive(Clone, Copy)]
struct Overdue {
    phase: Phase,
    /// How much longer we wait before it counts as hung.
    time_until_hung: Duration,
}

/// A bot in a child process, as the referee sees it.
pub(crate) struct HostedBot<G> {
    launcher: Arc<Launcher>,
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

impl<G: Game> HostedBot<G> {
    pub(crate) fn new(
        launcher: Arc<Launcher>,
        dialect: Arc<dyn Dialect<G>>,
        clocks: Clocks,
    ) -> Self {
        Self {
            launcher,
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

    fn ask(&mut self, phase: Phase, request: Request) -> Result<Reply, Failure> {
        let (limit, task) = match phase {
            Phase::Turn => (self.clocks.turn, "answer"),
            Phase::Preparation => (self.clocks.preparation, "finish preparing"),
        };
        let asked_at = Instant::now();
        if let Some(connection) = &mut self.connection {
            connection.send(request);
        }
        let reply = self.wait(limit);
        let took = asked_at.elapsed();
        if let Some(connection) = &mut self.connection {
            connection.share_core(phase == Phase::Turn && reply.is_some() && took < QUICK_ANSWER);
        }
        if let Some(reply) = reply {
            return reply;
        }
        let limit = limit.unwrap_or_default();
        self.overdue = Some(Overdue { phase, time_until_hung: limit.max(LEAST_TIME_UNTIL_HUNG) });
        let cause = format!("it did not {task} within {} ms", limit.as_millis());
        Err(Failure::new(Fault::Timeout, cause))
    }

    /// `None` if the bot is still thinking.
    fn wait(&mut self, limit: Option<Duration>) -> Option<Result<Reply, Failure>> {
        let received = match &mut self.connection {
            Some(connection) => connection.receive(limit),
            None => Err(NoReply::Ended("it is out of the game".into())),
        };
        Some(match received {
            Ok(Reply { error: Some(cause), out: true, .. }) => {
                Err(Failure::new(Fault::Crash, cause).for_good())
            }
            Ok(Reply { error: Some(cause), .. }) => Err(Failure::new(Fault::Crash, cause)),
            Ok(reply) => Ok(reply),
            Err(NoReply::Late) => return None,
            Err(NoReply::Malformed(cause)) => Err(Failure::new(Fault::Illegal, cause)),
            Err(NoReply::Ended(cause)) => Err(self.give_up(Failure::new(Fault::Crash, cause))),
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
        if let Some(Overdue { phase, time_until_hung }) = self.overdue {
            let limit =
                self.clocks.turn.map_or(time_until_hung, |limit| limit.min(time_until_hung));
            let Some(reply) = self.wait(Some(limit)) else {
                self.overdue = Some(Overdue { phase, time_until_hung: time_until_hung - limit });
                if limit < time_until_hung {
                    return Err(Failure::new(Fault::Timeout, "it was still thinking"));
                }
                return Err(self.give_up(Failure::new(Fault::Timeout, "it hung")));
            };
            self.overdue = None;
            if reply.is_err() || (phase == Phase::Turn && self.clocks.late == Late::Played) {
                return reply;
            }
        }
        self.ask(Phase::Turn, Request::Turn { view: self.dialect.view(view) })
    }

    /// The action in a reply. Its thought is kept for `explain`.
    fn read_action(&mut self, view: &G::View<'_>, reply: Reply) -> Result<G::Action, Failure> {
        self.thought = reply.thought;
        self.dialect.action(view, &reply.action).map_err(|expected| {
            let answer = excerpt(&reply.action.to_string());
            Failure::new(Fault::Illegal, format!("it answered {answer}: {expected}"))
        })
    }

    /// Shows it the end, and returns its reply. The game is decided, so an exit is no fault.
    fn send_end(&self, connection: &mut Connection, view: &G::View<'_>) -> Result<Reply, NoReply> {
        let limit = self.clocks.turn.map(|limit| limit.max(LEAST_TIME_UNTIL_HUNG));
        connection.send(Request::End { view: self.dialect.last_view(view) });
        if !self.takes_another_game {
            connection.close_input();
        }
        connection.receive(limit)
    }
}

impl<G: Game> Contestant<G> for HostedBot<G> {
    fn load(&mut self, rng: &mut BotRng, watched: bool) -> Result<(), Failure> {
        let connected = self.launcher.connect(rng.next_u32());
        let (connection, hello) =
            connected.map_err(|error| Failure::new(Fault::Crash, error.to_string()).for_good())?;
        self.connection = Some(connection);
        self.takes_another_game = hello.again;
        self.watched = watched;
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
        self.ask(Phase::Preparation, start).map(drop)
    }

    fn choose(&mut self, view: &G::View<'_>, _rng: &mut BotRng) -> Result<G::Action, Failure> {
        self.thought.take();
        let action = self.turn(view).and_then(|reply| self.read_action(view, reply));
        let is_broken = action.as_ref().is_err_and(|failure| failure.fault != Fault::Timeout);
        self.faults_in_a_row = if is_broken { self.faults_in_a_row + 1 } else { 0 };
        match action {
            Err(failure) if self.faults_in_a_row >= MOST_FAULTS => Err(self.give_up(failure)),
            other => other,
        }
    }

    fn explain(&self, _view: &G::View<'_>) -> Option<Thought> {
        serde_json::from_value(self.thought.clone()).ok()
    }

    fn finish(&mut self, view: &G::View<'_>) -> (String, Option<Failure>) {
        let Some(mut connection) = self.connection.take() else {
            return (take(&mut self.printed), None);
        };
        connection.share_core(false);
        let end_reply = self.overdue.is_none().then(|| self.send_end(&mut connection, view));
        let has_answered = matches!(end_reply, Some(Ok(_)));
        let is_kept = self.takes_another_game && has_answered;
        if !is_kept {
            connection.stop(has_answered);
        }
        let printed = take(&mut connection.printed).text();
        if is_kept {
            self.launcher.release(connection);
        }
        let failure = match end_reply {
            Some(Ok(reply)) => reply.error.map(|cause| Failure::new(Fault::Crash, cause)),
            Some(Err(NoReply::Late)) => {
                Some(Failure::new(Fault::Timeout, "it hung after the game"))
            }
            _ => None,
        };
        (printed, failure)
    }
}
