//! Estimates the mean number of lines in games that are too long to play, by multilevel splitting.
//!
//! `cargo run --release -p tetris-learned --example tall_board -- [ROWS]`
//!
//! A game is lost when the stack climbs from a low one to the top without coming back down. Ordinary
//! play shows how often it reaches a first level. Many short games from the boards that got there
//! show how often it gains another row, and so on up. The product is the losses for each line.

use std::error::Error;

use match_stats::Summary;
use tetris_learned::Learned;
use tetris_rules::{Action, Controller, PieceSet, State, Tetris, View, Weights};

/// A stack of at most this height has recovered.
const LOW: usize = 4;
const FIRST_LEVEL: usize = 8;
const TRIALS: usize = 3000;
const REPEATS: u64 = 10;
const FIRST_SEED: u64 = 1 << 40;

type Player<'a> = &'a dyn Fn(&View) -> Action;

fn main() -> Result<(), Box<dyn Error>> {
    let rows = std::env::args().nth(1).map_or(Ok(20), |text| text.parse())?;
    let game = Tetris::new(10, rows, PieceSet::Standard)?;
    let dt20 = Controller::new(Weights::DT20);
    let players: [(&str, Player); 2] = [
        ("dt20", &|view| dt20.best(view.board, view.piece)),
        ("learned", &|view| Learned::default().best(view)),
    ];
    for (name, player) in players {
        let rate_of = |repeat: u64| loss_rate(&game, player, FIRST_SEED * (repeat + 1));
        let rates: Vec<f64> = (0..REPEATS).map(rate_of).collect();
        let summary = Summary::of(&rates).ok_or("no repeats")?;
        let interval = summary.ci95.ok_or("too few repeats")?;
        println!(
            "{name}: {:.2e} lines (95% interval {:.2e} to {:.2e})",
            1.0 / summary.mean,
            1.0 / interval.high,
            1.0 / interval.low.max(0.0)
        );
    }
    Ok(())
}

/// One estimate of the losses for each line.
fn loss_rate(game: &Tetris, player: Player, mut seed: u64) -> f64 {
    let (mut reached, lines) = first_climbs(game, player, seed);
    let mut rate = reached.len() as f64 / lines as f64;
    for level in FIRST_LEVEL + 1..=game.usable_rows() + 1 {
        let mut higher = Vec::new();
        for start in reached.iter().cycle().take(TRIALS) {
            seed += 1;
            let mut state = with_new_pieces(start, game, seed);
            while (LOW + 1..level).contains(&height(&state)) {
                state.play(Some(player(&state.view())));
            }
            if height(&state) >= level {
                higher.push(state);
            }
        }
        rate *= higher.len() as f64 / TRIALS as f64;
        reached = higher;
    }
    rate
}

/// The boards on which ordinary play reaches the first level from a low stack, and the lines played.
fn first_climbs(game: &Tetris, player: Player, seed: u64) -> (Vec<State>, u64) {
    let mut climbs = Vec::new();
    let mut lines = 0;
    let mut state = game.opening(seed);
    let mut has_recovered = true;
    while climbs.len() < TRIALS / 4 {
        state.play(Some(player(&state.view())));
        has_recovered |= height(&state) <= LOW;
        if has_recovered && height(&state) >= FIRST_LEVEL {
            climbs.push(state);
            has_recovered = false;
        }
        if state.is_over() {
            lines += state.lines();
            state = game.opening(seed - lines);
        }
    }
    (climbs, lines + state.lines())
}

/// The same board with other pieces to come, the one in hand included.
fn with_new_pieces(state: &State, game: &Tetris, seed: u64) -> State {
    let piece = game.opening(!seed).view().piece;
    State::resume(&View::new(state.view().board, piece, game.piece_set(), 0), seed)
}

fn height(state: &State) -> usize {
    state.view().board.height()
}
