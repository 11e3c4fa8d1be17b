//! A simulation of tunings in which there is nothing to find.

use std::num::NonZeroUsize;
use std::sync::atomic::AtomicBool;

use arena_contest::{BotKind, Error, GameOptions, Identity, Parameter, Tuning};
use game_core::{Answer, Bot, BotRng, Game, Metric, SetupError, Status, scramble};

const RUNS: u64 = 1000;

/// One turn, whose score is a skewed draw that the board and the bot's number decide between them.
struct Lottery;

impl Game for Lottery {
    const NAME: &'static str = "lottery";
    const METRICS: &'static [Metric] = &[Metric::higher("score")];
    type State = (u64, Option<f64>);
    type View<'a> = ();
    type Action = u64;

    fn seats(&self) -> usize {
        1
    }

    fn start(&self, seed: u64) -> Result<Self::State, SetupError> {
        Ok((scramble(seed), None))
    }

    fn status(&self, state: &Self::State) -> Status {
        if state.1.is_some() { Status::Over } else { Status::Playing }
    }

    fn view(&self, _: &Self::State, _: usize) {}

    fn step(&self, state: &mut Self::State, answers: &[Answer<u64>]) {
        let [Answer::Action(ticket)] = answers else { panic!("no answer") };
        state.1 = Some(-(scramble(state.0 ^ ticket) as f64 / u64::MAX as f64).ln());
    }

    fn measure(&self, state: &Self::State, _: usize) -> Vec<f64> {
        state.1.into_iter().collect()
    }
}

struct Ticket(u64);

impl Bot<Lottery> for Ticket {
    fn choose(&mut self, _: &(), _: &mut BotRng) -> u64 {
        self.0
    }
}

impl GameOptions for Lottery {
    type Game = Self;

    fn bots() -> Vec<BotKind<Self>> {
        let kind = BotKind::new("ticket", "", |arguments, _| {
            let number: f64 = arguments.get("number")?;
            Ok(arguments.entrant(move || Ticket(number.to_bits())))
        });
        vec![kind.with(Parameter::real("number", 0.5, 0.0..=1.0, ""))]
    }

    fn game(&self, _: usize) -> Result<Self, Error> {
        Ok(Self)
    }

    fn identify(&self, _: &Self, _: &mut Identity) -> Result<(), Error> {
        Ok(())
    }
}

#[test]
fn a_parameter_that_only_changes_the_luck_seldom_claims_a_gain() {
    let claims_gain = |run: &u64| {
        let mut tuning = Tuning::new(Lottery, "ticket".parse().unwrap());
        tuning.run.games = Some(300);
        tuning.run.seed = Some(1000 * run);
        tuning.run.threads = Some(NonZeroUsize::MIN);
        tuning.tune(&AtomicBool::new(false), &|_| {}).unwrap().gain
    };
    let claims = (0..RUNS).filter(claims_gain).count() as u64;
    println!("{claims} of {RUNS} runs claim a gain");
    assert!((1..=RUNS / 20).contains(&claims), "{claims}");
}
