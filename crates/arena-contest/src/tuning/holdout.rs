//! The best candidate beside the starting bot, on boards that the search never saw.

use game_core::{Game, Record, SeatRecord};
use match_runner::{Contest, Entrant, Ledger, Report};

use super::scores::Scores;
use super::trials::Trials;
use crate::bots::BotSpec;
use crate::conditions::Conditions;
use crate::error::Error;
use crate::series::explain;

/// Spends what is left of the budget on the two `bots`, and reports on them as an evaluation would.
/// `any` lends the report an entrant to name.
pub(super) fn compare<G: Game>(
    bots: &[BotSpec<G>; 2],
    any: &Entrant<G>,
    conditions: &Conditions<G>,
    trials: &mut Trials<G>,
) -> Result<Report, Error> {
    let seed = trials.next_seed;
    let boards = trials.boards_left() / 2;
    let scores = trials.play(bots, boards)?;
    trials.finish();

    // A bot's games on one board are one observation, whoever its rivals were.
    let named = bots.iter().map(|bot| any.clone().named(bot.text())).collect();
    let contest = Contest::apart(&conditions.game, named).seed(seed).boards(boards as u32);
    let mut schedule = contest.schedule().map_err(explain::<G>)?;
    schedule.metrics = vec![schedule.metrics.swap_remove(conditions.metric)];
    let mut ledger = Ledger::new(schedule).map_err(explain::<G>)?;
    for number in 0..2 * boards {
        let board = number / 2;
        let record =
            record_of(&scores[number as usize % 2], board as usize, seed.wrapping_add(board));
        ledger.add(number, &record).map_err(explain::<G>)?;
    }
    ledger.report().ok_or_else(|| Error::failure("no game was left for the comparison"))
}

fn record_of(scores: &Scores, board: usize, seed: u64) -> Record {
    let is_among = |boards: &[usize]| boards.binary_search(&board).is_ok();
    let mut seat = SeatRecord::default();
    seat.metrics = vec![scores.values[board]];
    seat.faults.crash = is_among(&scores.crashed).into();
    seat.faults.illegal = is_among(&scores.faulty).into();
    Record::new(seed, is_among(&scores.cut), vec![seat])
}
