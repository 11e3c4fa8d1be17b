//! The viewer's state, and what keys do to it.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::crossterm::event::KeyCode;

use super::grid::Point;
use super::keys::{Key, KeySet, Prompt};
use super::playback::Playback;
use super::terrain::Terrain;
use crate::{Frame, Replay};

/// In turns a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 15, 30, 60, 250, 1000];
const USUAL_SPEED: usize = 3;
const PAGE_TURNS: usize = 25;
/// Few enough that a key held down does not play on for long after it is let go.
const KEYS_AHEAD: usize = 8;

pub(super) struct Viewer {
    pub playback: Playback,
    pub terrain: Terrain,
    pub scroll: Point,
    /// The seat that a small window follows.
    pub followed: usize,
    pub is_paused: bool,
    /// The turn to show as soon as there is such a turn.
    pub target: usize,
    /// Whether a human has a seat, so that the arrows are for playing.
    pub has_human: bool,
    speed: usize,
    /// The latest prompt. Its key help stays while the others move.
    prompt: Prompt,
    is_asking: bool,
    has_just_answered: bool,
    typed: VecDeque<(KeySet, Key)>,
}

impl Viewer {
    pub(super) fn new(replay: Replay) -> Self {
        Self {
            terrain: Terrain::new(&replay.header.stage),
            playback: Playback::new(replay),
            scroll: [0, 0],
            followed: 0,
            is_paused: false,
            target: 0,
            has_human: false,
            speed: USUAL_SPEED,
            prompt: Prompt::default(),
            is_asking: false,
            has_just_answered: false,
            typed: VecDeque::new(),
        }
    }

    pub(super) fn turn_time(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    pub(super) fn is_over(&self) -> bool {
        self.playback.is_at_end() && self.playback.replay.ending.is_some()
    }

    fn is_played(&self) -> bool {
        self.has_human && self.playback.replay.ending.is_none()
    }

    /// The prompt, if the game waits for a key at the turn that is shown.
    pub(super) fn open_prompt(&self) -> Option<&Prompt> {
        (self.is_asking && self.playback.is_at_end()).then_some(&self.prompt)
    }

    /// Lets this many turns' worth of time pass. A game that is slower earns no credit.
    pub(super) fn tick(&mut self, turns: usize) {
        if !self.is_paused && self.open_prompt().is_none() {
            self.go_to(self.target.max(self.playback.turn() + turns));
        }
    }

    fn go_to(&mut self, turn: usize) {
        self.playback.seek(turn);
        let may_grow = self.playback.replay.ending.is_none() && !self.is_asking;
        self.target = if may_grow { turn } else { self.playback.turn() };
    }

    /// Takes the next turn of a game in progress.
    pub(super) fn push(&mut self, frame: Frame) {
        self.target = self.target.saturating_sub(self.playback.forget_early_turns());
        self.playback.replay.frames.push(frame);
        if std::mem::take(&mut self.has_just_answered) {
            self.target = self.playback.last_turn();
        } else {
            // No key was wanted, as in mud, so none is saved up.
            self.typed.clear();
        }
        self.go_to(self.target);
    }

    pub(super) fn ask(&mut self, prompt: Prompt) {
        self.followed = prompt.seat;
        self.prompt = prompt;
        self.is_asking = true;
        self.go_to(self.target);
    }

    /// The key that answers the prompt, once it has been pressed.
    pub(super) fn answer(&mut self) -> Option<Key> {
        let keys = self.open_prompt()?.keys;
        let index = self.typed.iter().position(|&(half, _)| keys.includes(half))?;
        self.is_asking = false;
        self.has_just_answered = true;
        self.is_paused = false;
        self.typed.remove(index).map(|(_, key)| key)
    }

    pub(super) fn press(&mut self, code: KeyCode) {
        if let Some((half, key)) = KeySet::read(code).filter(|_| self.is_played()) {
            return self.play(half, key);
        }
        let turn = self.playback.turn();
        let mut step_to = |turn| {
            self.is_paused = true;
            self.go_to(turn);
        };
        match code {
            KeyCode::Right | KeyCode::Char('.' | 'l') => step_to(turn + 1),
            KeyCode::Left | KeyCode::Char(',' | 'h') => step_to(turn.saturating_sub(1)),
            KeyCode::PageDown => step_to(turn + PAGE_TURNS),
            KeyCode::PageUp => step_to(turn.saturating_sub(PAGE_TURNS)),
            KeyCode::Home | KeyCode::Char('[') => step_to(0),
            KeyCode::End | KeyCode::Char(']') => self.go_to(usize::MAX),
            KeyCode::Char(' ' | 'p') if self.is_over() => {
                self.is_paused = false;
                self.go_to(0);
            }
            KeyCode::Char(' ' | 'p') => {
                self.is_paused = !self.is_paused;
                self.go_to(turn);
            }
            KeyCode::Up | KeyCode::Char('+' | '=') => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
            }
            KeyCode::Down | KeyCode::Char('-') => self.speed = self.speed.saturating_sub(1),
            KeyCode::Tab => {
                let seats = self.playback.replay.header.bots.len();
                self.followed = (self.followed + 1) % seats.max(1);
            }
            _ => {}
        }
    }

    fn play(&mut self, half: KeySet, key: Key) {
        if !self.playback.is_at_end() && self.is_paused {
            // Whoever was looking back sees the present before they move in it.
            self.is_paused = false;
            return self.go_to(self.playback.last_turn());
        }
        if self.is_asking && !self.prompt.keys.includes(half) {
            // The other human may change their mind while they wait.
            self.typed.retain(|&(other, _)| other != half);
        }
        if self.typed.len() < KEYS_AHEAD {
            self.typed.push_back((half, key));
        }
    }

    pub(super) fn status(&self) -> String {
        let ending = self.playback.replay.ending.as_ref();
        let is_cut = ending.is_some_and(|ending| ending.cut && !ending.stalled);
        match self.open_prompt().map(|prompt| prompt.keys) {
            Some(KeySet::Whole) => "your move".to_owned(),
            Some(KeySet::Arrows) => "arrows to move".to_owned(),
            Some(KeySet::Wasd) => "WASD to move".to_owned(),
            None if self.is_over() && is_cut => "stopped at the limit".to_owned(),
            None if self.is_over() => "game over".to_owned(),
            None if self.is_paused => format!("paused ({}/s)", SPEEDS[self.speed]),
            None => format!("playing at {}/s", SPEEDS[self.speed]),
        }
    }

    /// The key help, most needed first.
    pub(super) fn keys(&self) -> Vec<(&'static str, &'static str)> {
        if self.is_played() {
            let for_wasd = |&(keys, effect): &_| match (self.prompt.keys, keys) {
                (KeySet::Wasd, "arrows") => ("wasd", effect),
                (KeySet::Wasd, "space") => ("e", effect),
                _ => (keys, effect),
            };
            return self.prompt.help.iter().map(for_wasd).chain([(", .", "look back")]).collect();
        }
        let space = match (self.is_over(), self.is_paused) {
            (true, _) => "again",
            (false, true) => "play",
            (false, false) => "pause",
        };
        let mut keys =
            vec![("space", space), ("← →", "step"), ("+ -", "speed"), ("home end", "jump")];
        if self.scroll != [0, 0] && self.playback.replay.header.bots.len() > 1 {
            keys.push(("tab", "follow"));
        }
        keys
    }
}
