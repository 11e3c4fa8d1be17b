//! Each team's worst games, played again for its page and then kept.

use std::fs;

use game_core::Game;
use match_runner::Contest;
use replay_view::{Recorder, Replay};

use super::folder::OutputFolder;
use super::games::{ClassGame, ClassGames, GameStore, Player};
use super::grades::Grades;
use crate::parallel;
use crate::series::record;

/// A game of one team's, to show on its page.
pub(super) struct WorstGame {
    pub(super) team: String,
    pub(super) description: String,
    /// There is none if the game ended differently the second time.
    pub(super) replay: Option<Replay>,
}

pub(super) fn worst_games<G: Game>(
    grades: &Grades,
    games: &ClassGames,
    players: &[Player<G>],
    store: &GameStore<G>,
    folder: &OutputFolder,
) -> Vec<WorstGame> {
    let GameStore { conditions, cancel, observer, .. } = *store;
    let entrants = players.iter().map(|player| player.entrant.clone()).collect();
    let contest = conditions.contest(entrants, store.seed, 1);
    let mut jobs = Vec::new();
    for team in grades.playing().filter(|_| Recorder::can_draw(&conditions.game, store.seed)) {
        jobs.extend(
            team.performance
                .worst
                .iter()
                .map(|&(index, seat)| (&team.team, &games.games[index], seat)),
        );
    }
    parallel::map(jobs, conditions.threads, "replays", observer, |(team, game, seat)| {
        let path = folder.replay_path(&game.key, seat);
        let mut replay = fs::read_to_string(&path).ok().and_then(|text| text.parse().ok());
        if replay.is_none() && !cancel.load(std::sync::atomic::Ordering::Relaxed) {
            replay = play_again(&conditions.game, &contest, game, seat);
            // If it cannot be kept, the next run plays it again.
            let _ = replay.as_ref().map(|replay| fs::write(&path, replay.to_string()));
        }
        WorstGame { team: team.clone(), description: game.describe(seat), replay }
    })
}

/// The game with the thoughts of one seat only, since a rival's would show how it plays.
fn play_again<G: Game>(
    rules: &G,
    contest: &Contest<G>,
    game: &ClassGame,
    seat: usize,
) -> Option<Replay> {
    let mut replay = record(rules, contest, &game.lineup, game.record.seed)?;
    for frame in &mut replay.frames {
        for (owner, thought) in frame.thoughts.iter_mut().enumerate() {
            if owner != seat {
                *thought = None;
            }
        }
    }
    let is_same = replay.ending.as_ref()?.values[seat] == game.record.seats[seat].metrics;
    is_same.then_some(replay)
}
