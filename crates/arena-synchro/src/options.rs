//! The length of a game.

use std::sync::Arc;

use arena_cli::{BotKind, Error, FrontEnd, Identity, NewControls, Seating, SharedDialect};
use clap::{Args, value_parser};
use synchro_rules::Synchro;

use crate::dialect::SynchroDialect;

/// Synchro-donjon's options.
#[derive(Args)]
pub struct Options {
    /// Cut a game short after this many turns, counting those on which the bot gave no answer
    #[arg(long, value_name = "N", default_value_t = Synchro::DEFAULT_MAX_TURNS, value_parser = value_parser!(u64).range(1..=1_000_000_000))]
    pub(crate) max_turns: u64,
}

impl FrontEnd for Options {
    type Game = Synchro;

    const CONTROLS: Option<NewControls<Synchro>> = Some(|_| Box::new(crate::controls::Steering));
    const STARTER: Option<&'static str> = Some(include_str!("../python/starter.py"));

    fn bots() -> Vec<BotKind<Synchro>> {
        crate::bots::all()
    }

    fn identify(&self, _: &Synchro, identity: &mut Identity) -> Result<(), Error> {
        identity.set("--max-turns", self.max_turns);
        Ok(())
    }

    fn dialect(&self, _: &Synchro, _: Seating) -> Result<Option<SharedDialect<Synchro>>, Error> {
        Ok(Some(Arc::new(SynchroDialect)))
    }

    fn game(&self, bots: usize) -> Result<Synchro, Error> {
        if bots != 1 {
            return Err(Error::input(format!(
                "one bot moves all four players, not {bots}; `eval` compares several on the same \
                 boards"
            )));
        }
        Ok(Synchro::new(self.max_turns))
    }
}
