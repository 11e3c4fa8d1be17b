//! Making a replay from the turns that a referee shows.

use game_core::scene::Scene;
use game_core::{Answer, Contestant, Fault, Game, Record, SetupError, Turn};

use crate::limits::{MAX_SEATS_WITH_THOUGHTS, MAX_TEXT, MAX_TURNS};
use crate::{Advisor, Ending, Frame, Header, Replay, bounded};

/// Watches one game. Of a very long one it keeps the last [`MAX_TURNS`] turns, where it was lost.
pub struct Recorder<'a, G> {
    game: &'a G,
    replay: Replay,
    scene: Scene,
    turns: u64,
}

impl<'a, G: Game> Recorder<'a, G> {
    /// A recorder for a game between these bots, by seat.
    pub fn new(game: &'a G, seed: Option<u64>, bots: Vec<String>) -> Self {
        let bots = bots.into_iter().map(|name| bounded::clip(&name, MAX_TEXT)).collect();
        let header = Header {
            game: G::NAME.to_owned(),
            seed,
            bots,
            first_turn: 0,
            stage: Default::default(),
            advisor: None,
        };
        let replay = Replay { header, frames: Vec::new(), ending: None };
        Self { game, replay, scene: Scene::default(), turns: 0 }
    }

    /// Whether a game describes its [`stage`](Game::stage), without which there is no replay.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn can_draw(game: &G, seed: u64) -> bool {
        game.start(seed).map_or(true, |opening| game.stage(&opening).width > 0)
    }

    /// Records the opening, or the next turn.
    pub fn watch(&mut self, turn: &Turn<G>) {
        self.watch_advised(turn, &mut []);
    }

    /// The same, with what these advisors would have done in place of their seats.
    #[doc(hidden)] // Likewise.
    pub fn watch_advised(&mut self, turn: &Turn<G>, advisors: &mut [Advisor<G>]) {
        if turn.number == 0 {
            let name = |advisor: &Advisor<G>| bounded::clip(advisor.entrant.name(), MAX_TEXT);
            self.replay.header.advisor = advisors.first().map(name);
            self.replay.header.stage = self.game.stage(turn.state);
        }
        let scene = self.game.scene(turn, &self.scene);
        let mut frame = Frame::between(&self.scene, &scene);
        frame.actions = turn.answers.iter().map(|answer| self.describe(answer)).collect();
        for advisor in advisors {
            frame.advice.extend(advisor.review(self.game, turn, [&self.scene, &scene]));
        }
        if turn.thoughts.iter().any(Option::is_some) {
            let stage = &self.replay.header.stage;
            for (seat, thought) in turn.thoughts.iter().enumerate() {
                let kept = thought.as_ref().filter(|_| seat < MAX_SEATS_WITH_THOUGHTS);
                frame.thoughts.push(kept.map(|thought| bounded::thought(thought, stage)));
            }
        }
        for coordinate in frame.spots.iter_mut().flatten().flatten() {
            *coordinate = (*coordinate * 100.0).round() / 100.0;
        }
        frame.caption = bounded::clip(&frame.caption, MAX_TEXT);
        self.replay.frames.push(frame);
        self.scene = scene;
        self.turns = turn.number;
        // Forgetting many frames at once keeps the cost of each low.
        if self.replay.frames.len() > 2 * MAX_TURNS {
            self.forget_early_turns();
        }
    }

    /// Folds all but the last turns into the first frame.
    fn forget_early_turns(&mut self) {
        let Replay { header, frames, .. } = &mut self.replay;
        let surplus = frames.len().saturating_sub(MAX_TURNS + 1);
        if surplus == 0 {
            return;
        }
        let mut scene = Scene::default();
        frames.drain(..=surplus).for_each(|frame| frame.apply(&mut scene));
        header.first_turn += surplus as u64;
        scene.caption = format!("A long game: this replay starts after turn {}", header.first_turn);
        frames.insert(0, Frame::between(&Scene::default(), &scene));
    }

    /// Plays the board `seed`, and gives its replay.
    ///
    /// # Errors
    /// If the bots do not fill the seats, or the game has no such board.
    pub fn play(
        mut self,
        seed: u64,
        bots: Vec<Box<dyn Contestant<G>>>,
    ) -> Result<Replay, SetupError> {
        let record = game_core::play_watched(self.game, seed, bots, |turn| self.watch(&turn))?;
        Ok(self.finish(&record))
    }

    fn describe(&self, answer: &Answer<G::Action>) -> String {
        match answer {
            Answer::Action(action) => bounded::clip(&self.game.describe(action), MAX_TEXT),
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
    pub fn finish(mut self, record: &Record) -> Replay {
        self.forget_early_turns();
        let ending = Ending {
            turns: self.turns,
            cut: record.cut,
            stalled: record.stalled,
            metrics: G::METRICS.iter().map(|metric| metric.name.to_owned()).collect(),
            values: record.seats.iter().map(|seat| seat.metrics.clone()).collect(),
            outcomes: record.seats.iter().map(|seat| seat.outcome).collect(),
        };
        Replay { ending: Some(ending), ..self.replay }
    }
}
