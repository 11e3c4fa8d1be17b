//! The parts of an identity that every kind of run has.

use std::time::Duration;

use super::{Identity, fingerprint};
use crate::bots::{BotSpec, Source};
use crate::error::Error;
use crate::java::{Project, may_be_project};
use crate::loading::{HostOptions, java_adapter, path_of};
use crate::options::{GameOptions, Seating, Side};

impl Identity {
    /// Remembers the game's options, and how outside bots are run.
    pub(crate) fn set_rules<O: GameOptions>(
        &mut self,
        options: &O,
        game: &O::Game,
        host: &HostOptions,
        bots: &[BotSpec<O::Game>],
    ) -> Result<(), Error> {
        options.identify(game, self)?;
        self.set("--memory-mb", host.settings()?.memory.unwrap_or(0) >> 20);
        let python = host.python.clone().unwrap_or(bot_host::Settings::default().python);
        self.set("--python", python.display());
        if let Some(wrap) = &host.wrap {
            self.set("--wrap", wrap);
        }
        if host.sandbox {
            self.set("--sandbox", "on");
        }

        let texts: Vec<String> = bots.iter().map(BotSpec::to_string).collect();
        let seating = Seating { bots: &texts, index: 0, is_opponent: false };
        if let Some(dialect) = options.dialect(game, seating)? {
            let clocks = host.clocks(dialect.clocks());
            let millis = |limit: Option<Duration>| limit.unwrap_or_default().as_millis();
            self.set("--prep-ms", millis(clocks.preparation));
            self.set("--turn-ms", millis(clocks.turn));
        }
        Ok(())
    }

    /// Remembers the files of each of these bots.
    pub(crate) fn set_bots<O: GameOptions>(
        &mut self,
        options: &O,
        game: &O::Game,
        bots: &[BotSpec<O::Game>],
        side: Side,
    ) -> Result<(), Error> {
        for bot in bots {
            if let Source::Command(line) = &bot.source {
                self.set_command(line)?;
            }
            let Some(path) = path_of::<O>(bot, side) else { continue };
            let name = bot.file_name(path);
            match java_adapter(options, game).filter(|_| may_be_project(path)) {
                Some(adapter) => {
                    let contents = Project::read(path, &adapter)?.contents();
                    self.set(&format!("project {name}"), fingerprint::of_text(&contents));
                }
                None => self.set_file(&name, path)?,
            }
        }
        Ok(())
    }
}
