//! The commands that every game has.

use arena_contest::Error;
use clap::Subcommand;

use super::bots::BotsArgs;
use super::class::ClassArgs;
use super::eval::EvalArgs;
use super::examples;
use super::new::NewArgs;
use super::play::PlayArgs;
use super::tune::TuneArgs;
use crate::front_end::FrontEnd;

/// The commands that every game has.
#[derive(Subcommand)]
#[command(after_help = examples::of_game::<F>(&["bots", "play {seats} --watch"]))]
#[non_exhaustive]
pub enum GameCommand<F: FrontEnd> {
    /// List the built-in bots, with their parameters and defaults
    #[command(after_help = examples::of_game::<F>(&["bots"]))]
    Bots(BotsArgs),
    /// Play one game
    #[command(after_help = examples::of_game::<F>(&["play {seats} --watch", "play {seats} --seed 1 --replay game.replay"]))]
    Play(Box<PlayArgs<F>>),
    /// Play each bot alone on the same boards, and compare them pair by pair
    #[command(after_help = examples::of_game::<F>(&["eval {a} {b} --games 20", "eval {a} --games 20 --journal run.jsonl"]))]
    Eval(Box<EvalArgs<F>>),
    /// Write a working Python bot to start from
    #[command(after_help = examples::of_game::<F>(&["new me.py", "{trial}"]))]
    #[command(hide = F::STARTER.is_none())]
    New(NewArgs),
    /// Grade a class: from a folder or a zip of submissions to a mark and a page for each team
    #[command(after_help = examples::of_game::<F>(&["class submissions.zip --out grades --against {a}"]))]
    Class(Box<ClassArgs<F>>),
    /// Search for a bot's best parameters, and test the gain on new boards
    #[command(after_help = examples::of_game::<F>(&["tune me.py --param caution=0..2 --games 2000"]))]
    Tune(Box<TuneArgs<F>>),
}

impl<F: FrontEnd> GameCommand<F> {
    /// Runs the command and prints its result.
    ///
    /// # Errors
    /// On bad arguments, or if the result cannot be written.
    pub fn run(&self) -> Result<(), Error> {
        match self {
            Self::Bots(args) => args.run::<F>(),
            Self::Play(args) => args.run(),
            Self::Eval(args) => args.run(),
            Self::Class(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::New(args) => args.run::<F>(),
        }
    }
}
