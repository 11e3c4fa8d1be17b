//! Whoever fills a seat, as the referee sees them: unlike a [`Bot`], they may fail.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::{Bot, BotRng, Fault, Game, Thought};

/// A player that may fail, such as another process. To write a bot in Rust, implement [`Bot`].
pub trait Contestant<G: Game> {
    /// Gets ready, off the clock. `watched` tells whether [`explain`](Self::explain) will be called.
    ///
    /// # Errors
    /// If it cannot.
    fn load(&mut self, _rng: &mut BotRng, _watched: bool) -> Result<(), Failure> {
        Ok(())
    }

    /// As [`Bot::prepare`].
    ///
    /// # Errors
    /// If it crashes or is late.
    fn prepare(&mut self, view: &G::View<'_>, rng: &mut BotRng) -> Result<(), Failure>;

    /// As [`Bot::choose`].
    ///
    /// # Errors
    /// If it gives no action in time.
    fn choose(&mut self, view: &G::View<'_>, rng: &mut BotRng) -> Result<G::Action, Failure>;

    /// As [`Bot::explain`].
    fn explain(&self, view: &G::View<'_>) -> Option<Thought>;

    /// Sees the end, off the clock. Returns what it printed during the game, and any last failure.
    fn finish(&mut self, _view: &G::View<'_>) -> (String, Option<Failure>) {
        (String::new(), None)
    }
}

/// A fault, with its cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The kind.
    pub fault: Fault,
    /// The cause, such as a traceback. It is the bot's own text.
    pub cause: String,
    /// Whether the contestant is out of the game. Its later turns get the same fault, uncounted.
    pub is_for_good: bool,
}

impl Failure {
    /// A failure after which the contestant is asked again.
    pub fn new(fault: Fault, cause: impl Into<String>) -> Self {
        Self { fault, cause: cause.into(), is_for_good: false }
    }

    /// The same failure, as the contestant's last.
    #[must_use]
    pub fn for_good(self) -> Self {
        Self { is_for_good: true, ..self }
    }
}

/// A panic may leave a bot in any state, so it is a crash for good.
impl<G: Game> Contestant<G> for Box<dyn Bot<G>> {
    fn prepare(&mut self, view: &G::View<'_>, rng: &mut BotRng) -> Result<(), Failure> {
        catch_unwind(AssertUnwindSafe(|| Bot::prepare(&mut **self, view, rng))).map_err(crash)
    }

    fn choose(&mut self, view: &G::View<'_>, rng: &mut BotRng) -> Result<G::Action, Failure> {
        catch_unwind(AssertUnwindSafe(|| Bot::choose(&mut **self, view, rng))).map_err(crash)
    }

    /// Watching must not change a game, so a panic here is no fault.
    fn explain(&self, view: &G::View<'_>) -> Option<Thought> {
        catch_unwind(AssertUnwindSafe(|| Bot::explain(&**self, view))).ok()?
    }
}

fn crash(panic: Box<dyn Any + Send>) -> Failure {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let text = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
    Failure::new(Fault::Crash, format!("it panicked: {text}")).for_good()
}
