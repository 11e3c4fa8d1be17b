//! What a reader should know before trusting a verdict, in sentences.

use crate::sample::{GameCounts, Sample};
use crate::{Format, Schedule};

/// The caveats on a comparison or a ranking of these entrants, each given with its games.
pub(crate) fn caveats(schedule: &Schedule, bots: &[(usize, &Sample)]) -> Vec<String> {
    let mut sentences = Vec::new();
    for (entrant, sample) in bots {
        sentences.extend(faults(schedule, *entrant, sample.counts));
    }
    sentences.extend(cuts(schedule, bots));
    sentences.extend(repeats(schedule, bots));
    sentences
}

fn faults(schedule: &Schedule, entrant: usize, counts: GameCounts) -> Vec<String> {
    let name = &schedule.bots[entrant];
    let mut sentences = Vec::new();
    if counts.crashed > 0 {
        sentences.push(format!("{name} crashed in {}.", share(counts.crashed, counts.all)));
    }
    if counts.late_or_illegal > 0 {
        let games = share(counts.late_or_illegal, counts.all);
        sentences.push(format!("{name} was late or gave an illegal answer in {games}."));
    }
    if counts.opponent_faulty > 0 {
        let opponent = &schedule.opponents[entrant];
        let games = share(counts.opponent_faulty, counts.all);
        sentences.push(format!("{opponent} had faults in {games}, which may flatter {name}."));
    }
    sentences
}

fn cuts(schedule: &Schedule, bots: &[(usize, &Sample)]) -> Vec<String> {
    if bots.iter().all(|(_, sample)| sample.is_always_cut() && sample.counts.stalled == 0) {
        let (metric, _) = &schedule.metrics[schedule.metric];
        return vec![format!(
            "Every game was cut short at the length limit, so the figures for {metric} show only \
             how things stood at that moment."
        )];
    }
    // Two bots that meet each other have their games in common.
    let share_games = schedule.format == Format::Together
        || (schedule.format != Format::Apart && bots.len() == 2);
    let mut sentences = Vec::new();
    for (entrant, sample) in &bots[..if share_games { 1 } else { bots.len() }] {
        let GameCounts { all, cut, stalled, .. } = sample.counts;
        let name = &schedule.bots[*entrant];
        let at_limit = share(cut.saturating_sub(stalled), all);
        if cut > stalled && share_games {
            sentences.push(format!("The length limit cut short {at_limit}."));
        } else if cut > stalled {
            sentences.push(format!("{name} was cut short at the length limit in {at_limit}."));
        }
        if stalled > 0 {
            let whose = if share_games { String::new() } else { format!(" of {name}") };
            let games = share(stalled, all);
            sentences.push(format!(
                "Nobody moved any more in {games}{whose}, so they stalled and ended early."
            ));
        }
    }
    sentences
}

fn repeats(schedule: &Schedule, bots: &[(usize, &Sample)]) -> Option<String> {
    let is_constant = bots.iter().all(|(_, sample)| sample.is_constant());
    let has_many_games = bots.iter().any(|(_, sample)| sample.counts.all > 1);
    let sentence = if schedule.one_board && is_constant {
        "The same board was played again and again with the same result, so it counts once."
    } else if schedule.one_board && has_many_games {
        "Every game was on the same board, so the result says nothing about other boards."
    } else if is_constant {
        "Every board gave exactly the same result. If they are all alike, they count as one."
    } else {
        return None;
    };
    Some(sentence.to_owned())
}

/// Such as `3 of 20 games`.
fn share(count: u64, all: u64) -> String {
    if all == 1 { "the one game".to_owned() } else { format!("{count} of {all} games") }
}
