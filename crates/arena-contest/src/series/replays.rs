//! The worst and the best game of a series, played again for its page.

use game_core::Game;
use match_runner::{Contest, NotableGame, Report};
use replay_view::{Recorder, Replay};

use crate::event::{Event, Observer};

pub(super) fn worst_and_best<G: Game>(
    game: &G,
    contest: &Contest<G>,
    report: &Report,
    observer: Observer,
) -> [Option<Replay>; 2] {
    if !Recorder::can_draw(game, report.seed) {
        return [None, None];
    }
    let first = &report.bots[0];
    [("worst", &first.worst), ("best", &first.best)].map(|(kind, notable)| {
        let replay = play_again(game, contest, report, notable);
        if replay.is_none() {
            observer(Event::Warning(&format!(
                "the page leaves out the {kind} game (seed {}): played again, it ended \
                 differently, as a clock or a bot's own randomness can cause",
                notable.seed
            )));
        }
        replay
    })
}

/// One of the first bot's games, unless it ends differently this time.
fn play_again<G: Game>(
    game: &G,
    contest: &Contest<G>,
    report: &Report,
    notable: &NotableGame,
) -> Option<Replay> {
    let replay = record(game, contest, &notable.lineup, notable.seed)?;
    // A notable game is the earliest with its value.
    let values = &report.bots[0].values;
    let metric = G::METRICS.iter().position(|metric| metric.name == report.metric)?;
    let index = values[metric].iter().position(|&value| value == notable.value)?;
    let first_time = values.iter().map(|values| &values[index]);
    let this_time = &replay.ending.as_ref()?.values[notable.seat];
    first_time.eq(this_time).then_some(replay)
}

/// Plays the contest's game between these entrants on the board `seed`.
pub(crate) fn record<G: Game>(
    game: &G,
    contest: &Contest<G>,
    lineup: &[usize],
    seed: u64,
) -> Option<Replay> {
    let names = contest.seated(lineup).map(|entrant| entrant.name().to_owned()).collect();
    let bots = contest.seated(lineup).map(|entrant| entrant.bot()).collect();
    Recorder::new(game, Some(seed), names).play(seed, bots).ok()
}
