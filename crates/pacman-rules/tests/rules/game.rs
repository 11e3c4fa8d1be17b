use std::collections::HashSet;

use game_core::{Answer, Bot, BotRng, Fault, Game, play};
use pacman_rules::{Action, Board, Direction, Pacman, Team, View};

struct Always(Action);

impl Bot<Pacman> for Always {
    fn choose(&mut self, _view: &View, _rng: &mut BotRng) -> Action {
        self.0
    }
}

fn starting_rows(game: &Pacman) -> usize {
    let row = |seed| game.board().row_column(game.start(seed).unwrap().position().pacman).0;
    (0..1000).map(row).collect::<HashSet<_>>().len()
}

#[test]
fn consecutive_boards_start_pacman_on_every_row() {
    let game = Pacman::new(Board::open());
    assert_eq!(starting_rows(&game), 20);
    assert!(starting_rows(&game.platform_seed(true)) < 5);
}

#[test]
fn pacman_sees_the_ghosts_without_their_numbers() {
    let game = Pacman::new(Board::open()).platform_seed(true);
    let state = game.start(1).unwrap();
    let numbered = state.position().ghosts();
    assert_eq!(game.view(&state, Pacman::GHOSTS).position.ghosts(), numbered);
    let sorted = [0, 2, 3, 1].map(|number| numbered[number]);
    assert_eq!(game.view(&state, Pacman::PACMAN).position.ghosts(), sorted);
}

#[test]
fn each_side_has_its_own_legal_answers() {
    let game = Pacman::new(Board::from_layout("Po.G").unwrap());
    let state = game.start(0).unwrap();
    let seats = |action| [0, 1].map(|seat| game.allows(&state, seat, &action));
    assert_eq!(seats(Action::Pacman(Direction::East)), [true, false]);
    assert_eq!(seats(Action::Pacman(Direction::West)), [false, false]);
    assert_eq!(seats(Action::Ghosts([Some(Direction::East), None, None, None])), [false, true]);
    assert_eq!(seats(Action::Ghosts([None; 4])), [false, false]);
    assert_eq!(seats(Action::PlatformTeam(Team::Chase)), [false, false]);
}

#[test]
fn the_two_kinds_of_win_are_kept_apart() {
    let game = Pacman::new(Board::from_layout("Poo.%G").unwrap());
    for (way, metrics, illegal) in [
        (Direction::East, [1.0, 0.0, 1.0, 3.0], 0),
        (Direction::West, [0.0, 1.0, 0.0, 1001.0], 1001),
    ] {
        let pacman = Box::new(Always(Action::Pacman(way)));
        let seats = play(&game, 0, vec![pacman, Box::new(Team::Chase)]).unwrap().seats;
        assert!(seats.iter().all(|seat| seat.metrics == metrics && seat.outcome.is_none()));
        assert_eq!((seats[0].faults.illegal, seats[1].faults.total()), (illegal, 0));
    }
}

#[test]
fn the_built_in_teams_never_commit_a_fault() {
    for (team, platform_seed) in
        Team::ALL.into_iter().flat_map(|team| [(team, false), (team, true)])
    {
        let game = Pacman::new(Board::blocks()).platform_seed(platform_seed);
        for seed in 0..50 {
            let pacman = Box::new(Always(Action::Pacman(Direction::West)));
            let record = play(&game, seed, vec![pacman, Box::new(team)]).unwrap();
            assert_eq!(record.seats[Pacman::GHOSTS].faults.total(), 0);
        }
    }
}

#[test]
fn a_late_side_moves_at_random_and_a_crashed_one_stays() {
    let game = Pacman::new(Board::open());
    for (seed, fault) in (0..50).zip([Fault::Timeout, Fault::Crash].into_iter().cycle()) {
        let mut state = game.start(seed).unwrap();
        let before = *state.position();
        game.step(&mut state, &[Answer::Fault(fault); 2]);
        let after = state.position();
        let moved = [after.pacman != before.pacman, after.ghosts() != before.ghosts()];
        assert_eq!(moved, [fault == Fault::Timeout; 2]);
    }
}
