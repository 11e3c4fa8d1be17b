//! The `tune` command.

use std::path::PathBuf;

use arena_contest::{BotSpec, Error, Tuning};
use clap::Args;

use super::command_line::{Given, arguments};
use super::output::{OutputKind, PendingFile, SharedCommand, check_not_python, check_outputs};
use super::run_args::{CommonArgs, show_first_panic_only};
use crate::front_end::{AsOptions, FrontEnd};
use crate::terminal::EventPrinter;
use crate::terminal::interrupt::{INTERRUPTED, until_interrupted};

#[derive(Args)]
pub struct TuneArgs<F: FrontEnd> {
    /// The starting bot: a built-in one, `FILE.py`, or `cmd:COMMAND` with a {NAME} for each parameter
    #[arg(value_name = "BOT")]
    bot: String,
    /// A parameter to search, as NAME, NAME=LOW..HIGH or NAME=WORD,WORD; give it several times for
    /// several [default: all that the bot declares]
    #[arg(long, value_name = "NAME=RANGE")]
    param: Vec<String>,
    /// The rival that every candidate meets [default: none, or the game's usual opponent]
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,
    /// The whole budget, the last comparison included [default: 100 times that of `eval`]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Append the results to this file. The same command again resumes
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Write the progress and the parameters that mattered as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten, next_help_heading = "Game options")]
    options: Given<F>,
}

impl<F: FrontEnd> TuneArgs<F> {
    pub(super) fn run(&self) -> Result<(), Error> {
        let mut tuning = Tuning::new(AsOptions(&*self.options), self.bot.parse::<BotSpec<_>>()?);
        tuning.param.clone_from(&self.param);
        tuning.journal.clone_from(&self.journal);
        tuning.run = self.common.run_options(self.games, &self.against, &self.options)?;
        self.journal.iter().try_for_each(|journal| check_not_python(journal))?;
        check_outputs(&[self.html.as_deref(), self.journal.as_deref()], &tuning.bot.files())?;
        let page = PendingFile::if_asked(self.html.as_deref(), OutputKind::Page)?;

        let printer = EventPrinter::new(self.common.show_output);
        show_first_panic_only();
        let advice = if self.journal.is_some() {
            "the same command resumes"
        } else {
            "with --journal, a tuning can resume"
        };
        let tuned =
            until_interrupted(|| tuning.tune(&INTERRUPTED, &|event| printer.show(event)), advice)?;
        let shown = self.common.show(&tuned);
        let command =
            SharedCommand::new(&arguments(self.common.seed.is_none().then_some(tuned.seed)));
        page.map_or(Ok(()), |page| page.commit(tuned.page(&command.line).as_bytes())).and(shown)
    }
}
