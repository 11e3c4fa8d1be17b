use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use crate::{
    Answer, Bot, BotRng, Fault, Game, Record, SeatRecord, SetupError, Status, Thought, bot_rng,
};

/// Plays the board `seed` to its end, with one bot a seat.
///
/// A bot that panics is counted one crash and is not called again; the game goes on without it.
///
/// # Errors
/// If the bots do not fill the seats, or the game has no such board.
pub fn play<G: Game>(
    game: &G,
    seed: u64,
    bots: Vec<Box<dyn Bot<G>>>,
) -> Result<Record, SetupError> {
    referee(game, seed, bots, None)
}

/// As [`play`], showing `watcher` the opening and then each turn.
///
/// # Errors
/// As [`play`].
pub fn play_watched<G: Game>(
    game: &G,
    seed: u64,
    bots: Vec<Box<dyn Bot<G>>>,
    mut watcher: impl FnMut(Turn<G>),
) -> Result<Record, SetupError> {
    referee(game, seed, bots, Some(&mut watcher))
}

/// A turn that has just been played. The opening is turn 0, which has no answers.
#[non_exhaustive]
pub struct Turn<'a, G: Game> {
    /// How many turns have been played.
    pub number: u64,
    /// What each seat answered.
    pub answers: &'a [Answer<G::Action>],
    /// Why, for each seat that says so.
    pub thoughts: &'a [Option<Thought>],
    /// The state that resulted.
    pub state: &'a G::State,
}

type Watcher<'a, G> = &'a mut dyn FnMut(Turn<G>);

fn referee<G: Game>(
    game: &G,
    seed: u64,
    bots: Vec<Box<dyn Bot<G>>>,
    mut watcher: Option<Watcher<G>>,
) -> Result<Record, SetupError> {
    if bots.len() != game.seats() {
        let (seats, bots) = (game.seats(), bots.len());
        return Err(SetupError::new(format!("the game is for {seats} bot(s), not {bots}")));
    }
    let mut state = game.start(seed)?;
    let mut seats: Vec<Seat<G>> =
        bots.into_iter().enumerate().map(|(index, bot)| Seat::new(index, bot, seed)).collect();
    for seat in &mut seats {
        let view = game.view(&state, seat.index);
        seat.call(|bot, rng| bot.prepare(&view, rng));
    }

    let (mut answers, mut thoughts) = (Vec::with_capacity(seats.len()), Vec::new());
    for number in 0.. {
        if let Some(watcher) = &mut watcher {
            watcher(Turn { number, answers: &answers, thoughts: &thoughts, state: &state });
        }
        if game.status(&state) != Status::Playing {
            break;
        }
        answers.clear();
        answers.extend(seats.iter_mut().map(|seat| seat.answer(game, &state)));
        if watcher.is_some() {
            thoughts = seats.iter().map(|seat| seat.thought(game, &state)).collect();
        }
        game.step(&mut state, &answers);
    }

    let seats = seats.into_iter().map(|seat| SeatRecord {
        metrics: game.measure(&state, seat.index),
        outcome: game.outcome(&state, seat.index),
        ..seat.record
    });
    Ok(Record { seed, cut: game.status(&state) == Status::Cut, seats: seats.collect() })
}

struct Seat<G> {
    index: usize,
    /// `None` after a panic, which may have left the bot in any state.
    bot: Option<Box<dyn Bot<G>>>,
    rng: BotRng,
    record: SeatRecord,
}

impl<G: Game> Seat<G> {
    fn new(index: usize, bot: Box<dyn Bot<G>>, seed: u64) -> Self {
        Self { index, bot: Some(bot), rng: bot_rng(seed, index), record: SeatRecord::default() }
    }

    fn answer(&mut self, game: &G, state: &G::State) -> Answer<G::Action> {
        if !game.asks(state, self.index) {
            return Answer::NotAsked;
        }
        let view = game.view(state, self.index);
        match self.call(|bot, rng| bot.choose(&view, rng)) {
            Some(action) if game.allows(state, self.index, &action) => Answer::Action(action),
            Some(_) => {
                self.record.faults.count(Fault::Illegal);
                Answer::Fault(Fault::Illegal)
            }
            None => Answer::Fault(Fault::Crash),
        }
    }

    /// Watching must not change a game, so this is off the clock, and a panic here is no fault.
    fn thought(&self, game: &G, state: &G::State) -> Option<Thought> {
        let bot = self.bot.as_ref().filter(|_| game.asks(state, self.index))?;
        catch_unwind(AssertUnwindSafe(|| bot.explain(&game.view(state, self.index)))).ok()?
    }

    /// Runs the bot on the clock. Gives `None` if it has crashed, now or before.
    fn call<T>(&mut self, work: impl FnOnce(&mut dyn Bot<G>, &mut BotRng) -> T) -> Option<T> {
        let bot = self.bot.as_deref_mut()?;
        let started = Instant::now();
        let result = catch_unwind(AssertUnwindSafe(|| work(bot, &mut self.rng)));
        self.record.think_seconds += started.elapsed().as_secs_f64();
        if result.is_err() {
            self.bot = None;
            self.record.faults.count(Fault::Crash);
        }
        result.ok()
    }
}
