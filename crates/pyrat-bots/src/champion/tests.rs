//! The fast parts against slow, obvious ones.

use game_core::{Bot, BotRng, Status};
use pyrat_rules::{LegacyMaze, Mazes, Move, PyRat, Setup, State};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::atlas::{Atlas, FAR};
use super::guided::{Guide, Positions};
use super::mimic::{Crowd, Mimic};
use super::network::Network;
use super::pieces::{MAX_PIECES, Piece, Pieces};
use super::race::Race;
use super::style::{Style, look_ahead};
use super::survey::Survey;
use crate::{HeuristicGreedy, Lookahead};

fn openings() -> impl Iterator<Item = State> {
    let mut split = Setup::legacy().players(2);
    split.mazes =
        Mazes::Legacy(LegacyMaze { connected: false, density: 0.5, ..LegacyMaze::default() });
    let setups = [
        Setup::legacy().players(2),
        Setup::current().players(2),
        Setup::current().players(4),
        split,
    ];
    setups.into_iter().flat_map(|setup| {
        let game = PyRat::new(setup).unwrap();
        (0..8).map(move |seed| State::new(game.board(seed).unwrap()))
    })
}

fn atlas(state: &State) -> Atlas {
    Survey::whole(&state.view(0))
}

#[test]
fn the_atlas_has_the_distances_of_dijkstra() {
    for state in openings().step_by(3) {
        let (atlas, board) = (atlas(&state), state.board());
        for cell in board.maze().cells() {
            for (piece, cheese) in (0..).zip(state.cheese()) {
                let expected =
                    board.routes().distance(cell, cheese).map_or(FAR, |turns| turns as i32);
                assert_eq!(atlas.distance(atlas.spot(cell).unwrap(), piece), expected);
            }
        }
    }
}

#[test]
fn the_simulator_agrees_with_the_engine() {
    let (mut rng, mut shared) = (BotRng::seed_from_u64(1), 0);
    for (game, mut state) in openings().enumerate() {
        let atlas = atlas(&state);
        // Some players begin in mud.
        for _ in 0..game % 8 {
            state.step(&[0; 4].map(|_| Move::DIRECTIONS[rng.random_range(0..4)]));
        }
        let (start, (mut race, seats)) = (state.turn(), Race::new(&atlas, &state.view(0)));
        let mut order: Vec<Piece> = race.left.iter().collect();
        order.shuffle(&mut rng);
        let mut routes = vec![Vec::new().into_iter(); seats.len()];
        loop {
            for (runner, &seat) in seats.iter().enumerate() {
                // All want the same pieces, so they often meet. Some think again on the way.
                if race.target(runner).is_none() || rng.random_ratio(1, 4) {
                    let spot = race.locate(&atlas, runner);
                    assert_eq!(atlas.spot(state.players()[seat].destination), Some(spot));
                    let open = race.left.and(atlas.at(spot).reachable);
                    let wanted = order.iter().copied().filter(|&piece| open.contains(piece));
                    let target = wanted.take(rng.random_range(1..=2)).last();
                    race.aim(&atlas, runner, target);
                    routes[seat] =
                        atlas.moves(&state.view(seat), spot, target.as_slice()).into_iter();
                }
            }
            if !race.advance(&atlas) {
                break;
            }
            while state.turn() < start + race.now as u32 && state.status() == Status::Playing {
                let free = routes.iter_mut().zip(state.players());
                let moves =
                    free.map(|(route, player)| if player.in_mud() { None } else { route.next() });
                let moves: Vec<Move> = moves.map(Option::unwrap_or_default).collect();
                state.step(&moves);
            }
            assert_eq!(race.left, atlas.left(&state), "game {game}");
            for (runner, &seat) in seats.iter().enumerate() {
                let score = state.players()[seat].score;
                assert!((f64::from(race.scores[runner]) - score).abs() < 1e-4, "game {game}");
                shared += usize::from(score.fract() != 0.0);
            }
            if state.status() != Status::Playing {
                break;
            }
        }
    }
    assert!(shared > 0, "no piece was ever shared");
}

#[test]
fn the_cheapest_piece_is_that_of_a_plain_scan() {
    let mut rng = BotRng::seed_from_u64(2);
    for size in 0..200 {
        let costs = [0; MAX_PIECES].map(|_| rng.random_range(0..300_u16));
        let pieces: Pieces = (0..size / 2).map(|_| rng.random_range(0..64)).collect();
        let expected = pieces.iter().min_by_key(|&piece| costs[usize::from(piece)]);
        assert_eq!(pieces.cheapest(|piece| costs[piece].into()), expected);
    }
}

#[test]
fn the_look_ahead_model_predicts_the_look_ahead_player() {
    let mut rng = BotRng::seed_from_u64(3);
    for state in openings().take(16) {
        let (atlas, view) = (atlas(&state), state.view(0));
        let here = atlas.spot(view.me().cell).unwrap();
        for depth in 2..=4 {
            let piece = look_ahead(&atlas, here, atlas.left(&state), depth).unwrap();
            let route =
                view.routes().route(view.me().cell, state.board().cheese()[usize::from(piece)]);
            let mut player = HeuristicGreedy::new(Lookahead { depth: depth.into() });
            assert_eq!(player.choose(&view, &mut rng), view.first_move(&route.unwrap()));
        }
    }
}

/// The best lead that runner 0 can reach against a mimic, by trying every order.
fn best_lead(atlas: &Atlas, mut race: Race, mimic: &Mimic, first: Option<Piece>) -> f32 {
    race.locate_duel(atlas);
    mimic.steer(atlas, &mut race, 1, &mut Crowd::new(atlas, Pieces::NONE));
    let targets = race.left.iter().filter(|&piece| first.is_none_or(|first| piece == first));
    let leads = targets.map(|piece| {
        let mut race = race;
        race.aim(atlas, 0, Some(piece));
        race.advance(atlas);
        best_lead(atlas, race, mimic, None)
    });
    leads.reduce(f32::max).unwrap_or(race.lead(0.0))
}

#[test]
fn the_guided_search_finds_the_best_answer_to_a_known_rival() {
    let mimic = Mimic { style: Style::of_the_course()[0], luck: 0, tours: &[] };
    for state in openings().take(16) {
        let atlas = &atlas(&state);
        let (mut race, _) = Race::new(atlas, &state.view(0));
        race.left = race.left.iter().step_by(3).take(6).collect();
        let network = Network::trained();
        let guide =
            Guide { network, atlas, predictability: 0.9, exploration: [3.0; 2], stakes: 0.0 };
        let mut positions = Positions::default();
        positions.reserve(3000);
        for _ in 0..3000 {
            positions.descend(&guide, race, Some(&mimic), Crowd::new(atlas, race.left));
        }
        let tally = positions.root(&guide, &race).arms[0].tally();
        let first = tally.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(piece, _)| piece);
        assert_eq!(best_lead(atlas, race, &mimic, first), best_lead(atlas, race, &mimic, None));
    }
}
