//! The referee, with bots that misbehave on purpose.

use game_core::{Answer, Bot, BotRng, Faults, Game, Metric, SetupError, Status, play};

/// Two seats take turns to name a number under ten, which is added to their score.
struct Digits;

#[derive(Clone, Default)]
struct State {
    turn: usize,
    scores: [u32; 2],
}

impl Game for Digits {
    const NAME: &'static str = "digits";
    const METRICS: &'static [Metric] = &[Metric::higher("score")];
    type State = State;
    type View<'a> = usize;
    type Action = u32;

    fn seats(&self) -> usize {
        2
    }
    fn start(&self, _seed: u64) -> Result<State, SetupError> {
        Ok(State::default())
    }
    fn status(&self, state: &State) -> Status {
        if state.turn < 6 { Status::Playing } else { Status::Cut }
    }
    fn asks(&self, state: &State, seat: usize) -> bool {
        state.turn % 2 == seat
    }
    fn view(&self, state: &State, _seat: usize) -> usize {
        state.turn
    }
    fn allows(&self, _state: &State, _seat: usize, digit: &u32) -> bool {
        *digit < 10
    }
    fn step(&self, state: &mut State, answers: &[Answer<u32>]) {
        for (score, answer) in state.scores.iter_mut().zip(answers) {
            if let Answer::Action(digit) = answer {
                *score += digit;
            }
        }
        state.turn += 1;
    }
    fn measure(&self, state: &State, seat: usize) -> Vec<f64> {
        vec![state.scores[seat].into()]
    }
}

struct Says(fn(usize) -> u32);

impl Bot<Digits> for Says {
    fn choose(&mut self, turn: &usize, _rng: &mut BotRng) -> u32 {
        self.0(*turn)
    }
}

fn against_nines(rule: fn(usize) -> u32) -> (f64, Faults) {
    let record = play(&Digits, 0, vec![Box::new(Says(rule)), Box::new(Says(|_| 9))]).unwrap();
    assert!(record.cut);
    assert_eq!((record.seats[1].metrics[0], record.seats[1].faults.total()), (27.0, 0));
    (record.seats[0].metrics[0], record.seats[0].faults)
}

#[test]
fn a_seat_plays_only_when_asked() {
    assert_eq!(against_nines(|turn| turn as u32), (6.0, Faults::default()));
}

#[test]
fn an_illegal_answer_is_counted_and_not_played() {
    let (score, faults) = against_nines(|turn| 6 + turn as u32);
    assert_eq!((score, faults.illegal, faults.total()), (14.0, 1, 1));
}

#[test]
fn a_panic_is_one_crash_and_ends_only_that_bot() {
    let (score, faults) = against_nines(|turn| if turn == 2 { panic!("on purpose") } else { 5 });
    assert_eq!((score, faults.crash, faults.total()), (5.0, 1, 1));
}

#[test]
fn the_bots_must_fill_the_seats() {
    let error = play(&Digits, 0, vec![Box::new(Says(|_| 1))]).unwrap_err();
    assert_eq!(error.to_string(), "the game is for 2 bot(s), not 1");
}
