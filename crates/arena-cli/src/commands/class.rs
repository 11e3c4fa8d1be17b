//! The `class` command.

use std::path::PathBuf;

use arena_contest::{Class, Error};
use clap::Args;

use super::command_line::Given;
use super::run_args::{CommonArgs, show_first_panic_only};
use crate::front_end::{AsOptions, FrontEnd};
use crate::terminal::EventPrinter;
use crate::terminal::interrupt::{INTERRUPTED, until_interrupted};

#[derive(Args)]
pub struct ClassArgs<F: FrontEnd> {
    /// A folder or a zip, with a folder, a zip or a file for each team
    source: PathBuf,
    /// The folder for grades.csv and the pages. A later run plays only the games that it lacks
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Each team's file, such as 'final*.py'; or `best`, to let its players qualify on other boards
    #[arg(long, value_name = "GLOB")]
    entry: Option<String>,
    /// A list of the teams, so that those who handed in nothing have a row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// A reference bot; give it several times for several [default: the teams play each other]
    #[arg(long, value_name = "BOT")]
    against: Vec<String>,
    /// The mark that passes: a share of the points, such as 60%, or else a mean of the metric
    #[arg(long, value_name = "X", value_parser = parse_mark, allow_negative_numbers = true)]
    pass_mark: Option<f64>,
    /// How many games each pair plays, or each team if they play alone [default: 20, or 100]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Run the bots with all your rights
    #[arg(long, conflicts_with = "sandbox")]
    no_sandbox: bool,
    #[command(flatten)]
    common: CommonArgs,
    #[command(flatten, next_help_heading = "Game options")]
    options: Given<F>,
}

impl<F: FrontEnd> ClassArgs<F> {
    pub(super) fn run(&self) -> Result<(), Error> {
        let mut class = Class::new(AsOptions(&*self.options), &self.source, &self.out);
        class.entry.clone_from(&self.entry);
        class.roster.clone_from(&self.roster);
        class.pass_mark = self.pass_mark;
        class.run = self.common.run_options(self.games, &self.against, &self.options)?;
        class.run.host.sandbox = !self.no_sandbox;

        let printer = EventPrinter::new(self.common.show_output);
        show_first_panic_only();
        let grade = || class.grade(&INTERRUPTED, &|event| printer.show(event));
        let grades = until_interrupted(grade, "the same command goes on from the games played")?;
        self.common.show(&grades)
    }
}

fn parse_mark(text: &str) -> Result<f64, String> {
    let (number, unit) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    number
        .trim()
        .parse::<f64>()
        .map(|number| number / unit)
        .map_err(|_| "write a number, such as 0.6 or 60%".to_owned())
}
