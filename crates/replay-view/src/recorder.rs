//! Making a replay from the turns that a referee shows.

use game_core::scene::Scene;
use game_core::{Answer, Fault, Game, Record, Turn};

use crate::{Ending, Frame, Header, Replay};

/// Watches one game.
pub struct Recorder<'a, G> {
    game: &'a G,
    replay: Replay,
    scene: Scene,
    turns: u64,
}

impl<'a, G: Game> Recorder<'a, G> {
    /// A recorder for a game between these bots, by seat.
    pub fn new(game: &'a G, seed: Option<u64>, bots: Vec<String>) -> Self {
        let header = Header { game: G::NAME.to_owned(), seed, bots, stage: Default::default() };
        let replay = Replay { header, frames: Vec::new(), ending: None };
        Self { game, replay, scene: Scene::default(), turns: 0 }
    }

    /// Records the opening, or the next turn.
    pub fn watch(&mut self, turn: &Turn<G>) {
        if turn.number == 0 {
            self.replay.header.stage = self.game.stage(turn.state);
        }
        let scene = self.game.scene(turn, &self.scene);
        let mut frame = Frame::between(&self.scene, &scene);
        frame.actions = turn.answers.iter().map(|answer| self.describe(answer)).collect();
        if turn.thoughts.iter().any(Option::is_some) {
            frame.thoughts = turn.thoughts.to_vec();
        }
        self.replay.frames.push(frame);
        (self.scene, self.turns) = (scene, turn.number);
    }

    fn describe(&self, answer: &Answer<G::Action>) -> String {
        match answer {
            Answer::Action(action) => self.game.describe(action),
            Answer::NotAsked => String::new(),
            Answer::Fault(Fault::Timeout) => "timeout".to_owned(),
            Answer::Fault(Fault::Crash) => "crash".to_owned(),
            Answer::Fault(Fault::Illegal) => "illegal".to_owned(),
        }
    }

    /// The game so far.
    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    /// The whole game, with the referee's record of it.
    pub fn finish(self, record: &Record) -> Replay {
        let ending = Ending {
            turns: self.turns,
            cut: record.cut,
            metrics: G::METRICS.iter().map(|metric| metric.name.to_owned()).collect(),
            values: record.seats.iter().map(|seat| seat.metrics.clone()).collect(),
            outcomes: record.seats.iter().map(|seat| seat.outcome).collect(),
        };
        Replay { ending: Some(ending), ..self.replay }
    }
}
