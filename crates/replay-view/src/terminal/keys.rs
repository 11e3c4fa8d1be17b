//! What passes between the viewer and a game that a human plays.

use game_core::scene::{Item, Side};
use ratatui::crossterm::event::KeyCode;

/// A key that a human may play with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// An arrow, or one of W, A, S and D.
    Arrow(Side),
    /// Space, or E for whoever has W, A, S and D.
    Space,
    /// Enter.
    Enter,
    /// Any other letter or digit that the viewer does not use, in lower case.
    Char(char),
}

/// The part of the keyboard that one human has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeySet {
    /// All of it.
    #[default]
    Whole,
    /// All but W, A, S, D and E.
    Arrows,
    /// W, A, S, D and E.
    Wasd,
}

impl KeySet {
    /// What a key means, and which half of the keyboard it belongs to.
    pub(super) fn read(code: KeyCode) -> Option<(Self, Key)> {
        Some(match code {
            KeyCode::Up => (Self::Arrows, Key::Arrow(Side::North)),
            KeyCode::Left => (Self::Arrows, Key::Arrow(Side::West)),
            KeyCode::Down => (Self::Arrows, Key::Arrow(Side::South)),
            KeyCode::Right => (Self::Arrows, Key::Arrow(Side::East)),
            KeyCode::Enter => (Self::Arrows, Key::Enter),
            KeyCode::Char(' ') => (Self::Arrows, Key::Space),
            KeyCode::Char('w') => (Self::Wasd, Key::Arrow(Side::North)),
            KeyCode::Char('a') => (Self::Wasd, Key::Arrow(Side::West)),
            KeyCode::Char('s') => (Self::Wasd, Key::Arrow(Side::South)),
            KeyCode::Char('d') => (Self::Wasd, Key::Arrow(Side::East)),
            KeyCode::Char('e') => (Self::Wasd, Key::Space),
            KeyCode::Char('p' | 'q') => return None,
            KeyCode::Char(c) if c.is_alphanumeric() => (Self::Arrows, Key::Char(c)),
            _ => return None,
        })
    }

    pub(super) fn includes(self, half: Self) -> bool {
        self == Self::Whole || self == half
    }
}

/// What a human sees while the game waits for a key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prompt {
    /// Keys, each with what it does.
    pub help: Vec<(&'static str, &'static str)>,
    /// A few words, such as why the last key was refused.
    pub note: String,
    /// Drawn over the scene. A small window keeps the last of them in view.
    pub preview: Vec<Item>,
    /// How many rows at the top show the preview alone, without the scene's items.
    pub cleared_rows: u16,
    /// The keys that answer.
    pub keys: KeySet,
    /// The seat that a small window follows.
    pub seat: usize,
}

impl Prompt {
    /// A prompt with this key help.
    pub fn new(help: &[(&'static str, &'static str)]) -> Self {
        Self { help: help.to_vec(), ..Self::default() }
    }
}
