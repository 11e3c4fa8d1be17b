//! One bot across the games of a run.

use std::sync::Arc;

use game_core::{Contestant, Game};
use serde_json::Value;

use crate::hosted_bot::HostedBot;
use crate::launcher::Launcher;
use crate::pool::{Launch, ProcessPool};
use crate::{Clocks, Dialect, Error};

/// A bot that runs outside, and is known to load.
pub struct Program<G> {
    launcher: Arc<Launcher>,
    dialect: Arc<dyn Dialect<G>>,
    clocks: Clocks,
    found: Value,
    defaults: Value,
}

impl<G: Game> Program<G> {
    /// Starts the bot once, to check that it loads.
    pub(crate) fn load(
        pool: &Arc<ProcessPool>,
        launch: Launch,
        dialect: Arc<dyn Dialect<G>>,
    ) -> Result<Self, Error> {
        let launcher = Launcher::new(pool, launch, G::NAME);
        let (_, hello) = launcher.connect(0)?;
        Ok(Self {
            clocks: dialect.clocks(),
            found: hello.found,
            defaults: hello.defaults,
            launcher: Arc::new(launcher),
            dialect,
        })
    }

    /// Replaces the game's own time limits.
    #[must_use]
    pub fn with_clocks(self, clocks: Clocks) -> Self {
        Self { clocks, ..self }
    }

    /// What the Python adapter found in the file: its player's `found` attribute.
    pub fn found(&self) -> &Value {
        &self.found
    }

    /// Each parameter of a Python player whose default is a number or a text, with that default as
    /// Python writes it.
    #[doc(hidden)] // For arena-contest, and no part of our interface.
    pub fn defaults(&self) -> Vec<(String, String)> {
        let entries = self.defaults.as_object().into_iter().flatten();
        entries.filter_map(|(name, value)| Some((name.clone(), value.as_str()?.into()))).collect()
    }

    /// The bot for one seat of one game.
    pub fn contestant(&self) -> Box<dyn Contestant<G>> {
        Box::new(HostedBot::new(Arc::clone(&self.launcher), Arc::clone(&self.dialect), self.clocks))
    }
}
