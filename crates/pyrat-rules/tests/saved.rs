//! Saved games. The fixtures are what arena 0.1 wrote: later versions must open them unchanged.

use game_core::{Record, play_unwatched};
use pyrat_rules::SavedGame;

const LEGACY: &str = include_str!("fixtures/saved-legacy-v1.txt");
const CURRENT: &str = include_str!("fixtures/saved-current-v1.txt");

/// Three cells in a line, with the cheese in the last, as `pyrat-game` 6.7.2 lays its data out.
fn corridor(players: &[&str]) -> String {
    let player = |(team, actions)| {
        format!("{{'name': 'p{team}', 'team': '{team}', 'location': 0, 'actions': {actions}}}")
    };
    let players: Vec<String> = players.iter().enumerate().map(player).collect();
    format!(
        "game_config = {{'game_mode': GameMode.SEQUENTIAL,\n\
         'fixed_maze': {{0: {{1: 1}}, 1: {{0: 1, 2: 1}}, 2: {{1: 1}}}},\n'fixed_cheese': [2]}}\n\
         player_descriptions = [{}]",
        players.join(",\n")
    )
}

fn play(saved: &SavedGame) -> Record {
    play_unwatched(saved.game(), 0, saved.contestants()).unwrap()
}

/// Each seat's turns, score, moves, misses and turns in mud.
fn metrics(text: &str) -> Vec<Vec<f64>> {
    play(&text.parse().unwrap()).seats.iter().map(|seat| seat.metrics.to_vec()).collect()
}

#[test]
fn a_legacy_game_opens_whole() {
    let saved: SavedGame = LEGACY.parse().unwrap();
    assert_eq!((saved.seed(), saved.names().join(" ")), (Some(5), "rat python".into()));
    assert_eq!(metrics(LEGACY), [[3.0, 1.5, 3.0, 0.0, 0.0]; 2]);
}

#[test]
fn a_current_game_opens_whole() {
    assert_eq!(CURRENT.parse::<SavedGame>().unwrap().names(), ["L'élève", "b"]);
    assert_eq!(metrics(CURRENT), [[3.0, 1.0, 1.0, 0.0, 2.0], [3.0, 1.0, 1.0, 2.0, 0.0]]);
}

#[test]
fn labels_may_have_any_case_and_spacing() {
    let edited = LEGACY.replace("# turn ", "#\u{a0}Turn  ").replace("Random seed", "random SEED");
    assert_eq!(metrics(&edited.replace('\n', " \r\n")), metrics(LEGACY));
}

#[test]
fn the_moves_tell_a_row_from_a_column() {
    for (actions, width) in [("[Action.EAST, Action.EAST]", 3), ("[Action.SOUTH, Action.SOUTH]", 1)]
    {
        let saved: SavedGame = corridor(&[actions]).parse().unwrap();
        assert_eq!(saved.game().board(0).unwrap().maze().width(), width);
    }
}

#[test]
fn a_player_that_never_finishes_preprocessing_has_one_miss_more() {
    let idle = |turns| format!("[{}]", "Action.NOTHING, ".repeat(turns));
    let game = |turns| corridor(&["[Action.EAST, Action.EAST]", &idle(turns)]);
    assert_eq!(metrics(&game(3))[1], [2.0, 0.0, 0.0, 2.0, 0.0]);
    assert!(game(4).parse::<SavedGame>().is_err());
}

#[test]
fn actions_that_the_original_failed_to_save_are_explained() {
    let error = corridor(&[r#""{ACTIONS_L'élève}""#]).parse::<SavedGame>().unwrap_err();
    assert!(error.to_string().contains("apostrophe"), "{error}");
}

#[test]
fn a_damaged_game_is_refused_or_plays_to_its_end() {
    mangle::fuzz(&[LEGACY, CURRENT], 4000, |bytes| {
        let Ok(saved) = String::from_utf8_lossy(bytes).parse::<SavedGame>() else { return false };
        assert_eq!(play(&saved).seats.len(), saved.names().len());
        true
    });
}
