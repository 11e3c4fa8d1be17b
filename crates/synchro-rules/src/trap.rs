//! The part of a turn that is left to chance.

use crate::{Cell, Colour, DAMAGE, Generator, HEIGHT, Position, Tile, WIDTH, coordinates};

/// What a sprung trap does. The three are equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    /// A hit, and new spikes as well.
    Damage,
    /// A new trap.
    Trap,
    /// New spikes.
    Spikes,
}

/// What came of one sprung trap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sprung {
    /// The effect that was drawn.
    pub effect: Effect,
    /// The new hazard, unless the cell drawn for it was taken.
    pub event: Option<Event>,
}

impl Sprung {
    /// The damage that it did.
    pub const fn damage(&self) -> u32 {
        if matches!(self.effect, Effect::Damage) { DAMAGE } else { 0 }
    }
}

/// News for the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// This is the first question of a game.
    NewGame,
    /// A trap has appeared here.
    TrapAppeared(Cell),
    /// Spikes have appeared here.
    SpikesAppeared(Cell),
}

impl Event {
    /// As the contest writes it: a column, a row, a kind, and a last number that tells nothing.
    pub const fn code(self) -> [i32; 4] {
        let ((column, row), kind) = match self {
            Self::NewGame => return [-1, -1, 20, -1],
            Self::TrapAppeared(cell) => (coordinates(cell), 21),
            Self::SpikesAppeared(cell) => (coordinates(cell), 22),
        };
        [column as i32, row as i32, kind, 3]
    }
}

impl Position {
    /// Draws the effect of one sprung trap, and places its hazard. That takes three draws, and a
    /// fourth if there is room for the hazard.
    pub fn resolve_trap(&mut self, generator: &mut Generator) -> Sprung {
        let effect = [Effect::Damage, Effect::Trap, Effect::Spikes][usize::from(generator.draw(3))];
        // The column comes first here, and second when a board is dug.
        let column = 1 + generator.draw(WIDTH - 2);
        let cell = WIDTH * (1 + generator.draw(HEIGHT - 2)) + column;
        if self.board[cell] != Tile::Floor || self.players.contains(&Some(cell)) {
            return Sprung { effect, event: None };
        }
        let colour = Colour::ALL[usize::from(generator.draw(4))];
        let (tile, event) = match effect {
            Effect::Trap => (Tile::Trap(colour), Event::TrapAppeared(cell)),
            Effect::Damage | Effect::Spikes => (Tile::Spikes(colour), Event::SpikesAppeared(cell)),
        };
        self.board[cell] = tile;
        Sprung { effect, event: Some(event) }
    }
}
