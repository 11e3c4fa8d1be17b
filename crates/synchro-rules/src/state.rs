use crate::{Action, Board, Event, Generator, Position};

/// The score of a game before its turns and its damage are taken off.
pub const BASE_SCORE: i64 = 150;

/// One moment of one game, with all that a bot is not told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    position: Position,
    generator: Generator,
    events: Vec<Event>,
    answers: u64,
    turns: u64,
    damage: u64,
    quit: bool,
}

/// What the contest shows an AI: not the generator, the turns, the damage or a trap's effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View<'a> {
    /// The whole board, and the players.
    pub position: &'a Position,
    /// What has happened since the bot was last asked.
    pub events: &'a [Event],
}

impl<'a> View<'a> {
    /// Any position, to put to a bot.
    pub const fn new(position: &'a Position, events: &'a [Event]) -> Self {
        Self { position, events }
    }
}

impl State {
    /// The start of the game on the next board of `generator`.
    pub fn new(mut generator: Generator) -> Self {
        let position = Position::opening(Board::generate(&mut generator));
        let events = vec![Event::NewGame];
        Self { position, generator, events, answers: 0, turns: 0, damage: 0, quit: false }
    }

    /// A game that goes on from `position` at no cost so far. Its traps draw from `generator`.
    #[doc(hidden)] // For the Python package, and no part of our interface.
    pub const fn resume(position: Position, generator: Generator) -> Self {
        let events = Vec::new();
        Self { position, generator, events, answers: 0, turns: 0, damage: 0, quit: false }
    }

    /// Plays one answer, and resolves the traps that it springs. Does nothing once the game is over.
    pub fn play(&mut self, action: Action) {
        if self.is_over() {
            return;
        }
        self.events.clear();
        self.answers += 1;
        match action {
            Action::Pass => {}
            Action::Quit => self.quit = true,
            Action::Move(_) | Action::Attack | Action::Stay => self.play_turn(action),
        }
    }

    fn play_turn(&mut self, action: Action) {
        let toll = self.position.play(action);
        self.turns += 1;
        self.damage += u64::from(toll.damage);
        for _ in 0..toll.traps {
            let sprung = self.position.resolve_trap(&mut self.generator);
            self.damage += u64::from(sprung.damage());
            self.events.extend(sprung.event);
        }
    }

    /// What a bot sees.
    pub fn view(&self) -> View<'_> {
        View::new(&self.position, &self.events)
    }

    /// The board and the players.
    pub const fn position(&self) -> &Position {
        &self.position
    }

    /// The generator as it is now. In the contest, a finished game's makes the next board.
    pub const fn generator(&self) -> Generator {
        self.generator
    }

    /// How many times the bot has answered, counting the answers that took no turn.
    pub const fn answers(&self) -> u64 {
        self.answers
    }

    /// The turns played so far.
    pub const fn turns(&self) -> u64 {
        self.turns
    }

    /// The damage taken so far.
    pub const fn damage(&self) -> u64 {
        self.damage
    }

    /// Whether the bot has given up.
    pub const fn has_quit(&self) -> bool {
        self.quit
    }

    /// Whether everyone has left, or the bot has given up.
    pub fn is_over(&self) -> bool {
        self.quit || self.position.is_solved()
    }

    /// The score, once everyone has left. It may be negative.
    pub fn score(&self) -> Option<i64> {
        self.position.is_solved().then(|| BASE_SCORE - (self.turns + self.damage) as i64)
    }

    /// What the game adds to a contest total: its score if it has a positive one, or else 0.
    pub fn points(&self) -> u64 {
        self.score().map_or(0, |score| score.max(0) as u64)
    }
}
