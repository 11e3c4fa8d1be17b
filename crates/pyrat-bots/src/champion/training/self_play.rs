//! Games of the search against itself, which become the network's lessons.

use std::sync::Arc;

use game_core::BotRng;
use pyrat_rules::{CurrentMaze, LegacyMaze, Mazes, PyRat, Setup, State};
use rand::{RngExt, SeedableRng};

use crate::champion::arms::Arms;
use crate::champion::guided::{Guide, Positions};
use crate::champion::mimic::{Crowd, Mimic};
use crate::champion::network::features::{FEATURES, Links};
use crate::champion::network::{Network, Pass};
use crate::champion::pieces::{MAX_PIECES, PerPiece, Piece, slot};
use crate::champion::race::Race;
use crate::champion::style::Style;
use crate::champion::survey::Survey;

/// Both runners search equally hard.
const EXPLORATION: [f32; 2] = [1.5; 2];
const DOUBT: f32 = 0.03;
/// How much of a position's gain is taken from the next one's, and not from its own search: the λ
/// of TD(λ).
const HINDSIGHT: f32 = 0.7;
/// Training boards have seeds from here on, far from those that people measure with.
const FIRST_SEED: u64 = 3_000_000_000;

/// One position, and the right answers about it.
pub(super) struct Lesson {
    pub(super) links: Arc<PerPiece<Links>>,
    pub(super) pieces: Vec<PieceLesson>,
    pub(super) gain: f32,
}

pub(super) struct PieceLesson {
    pub(super) piece: Piece,
    pub(super) features: [f32; FEATURES],
    pub(super) owner: f32,
    /// For each runner that may choose this piece, the share of its search that did.
    pub(super) wishes: [Option<f32>; 2],
}

/// Plays one game from pickup to pickup, with this many descents for each decision.
pub(super) fn play(network: &Network, game: u64, descents: usize) -> Vec<Lesson> {
    let mut rng = BotRng::seed_from_u64(game);
    let board =
        PyRat::new(setup(&mut rng)).ok().and_then(|rules| rules.board(FIRST_SEED + game).ok());
    let Some(state) = board.map(State::new) else { return Vec::new() };
    let atlas = &Survey::whole(&state.view(0));
    let (mut race, _) = Race::new(atlas, &state.view(0));
    // A third of the games are between equals. In the others the rival is mimicked some or most of
    // the time. Training plays for the lead alone, so that what it learns holds whatever the score.
    let predictability = (2.1 * rng.random::<f32>() - 0.7).clamp(0.0, Network::MOST_PREDICTABLE);
    let guide = Guide { network, atlas, predictability, exploration: EXPLORATION, stakes: 0.0 };
    let styles = Style::of_the_course();
    let style = styles[rng.random_range(0..styles.len())];
    let guess = |rng: &mut BotRng| {
        let mimic = Mimic { style, luck: rng.random::<u16>().into(), tours: &[] };
        (rng.random::<f32>() < predictability).then_some(mimic)
    };

    let mut positions = Positions::default();
    positions.reserve(race.left.len() * (descents + 1));
    let (mut pass, mut owners) = (Pass::default(), [0.0; MAX_PIECES]);
    // Each lesson, with the lead so far and the final lead that the search expects.
    let mut history = Vec::new();
    while !race.left.is_empty() {
        race.locate_duel(atlas);
        let mut crowd = Crowd::new(atlas, race.left);
        positions.root(&guide, &race).arms.iter_mut().for_each(|arms| arms.doubt(DOUBT));
        for _ in 0..descents {
            positions.descend(&guide, race, guess(&mut rng).as_ref(), crowd);
        }
        let root = positions.root(&guide, &race);
        history.push((lesson(&mut pass, &guide, &race, &root.arms), race.lead(0.0), root.lead()));
        match guess(&mut rng) {
            Some(mimic) => mimic.steer(atlas, &mut race, 1, &mut crowd),
            None => race.aim(atlas, 1, draw(&root.arms[1], &mut rng)),
        }
        race.aim(atlas, 0, draw(&root.arms[0], &mut rng));
        if !race.advance_and_mark(atlas, &mut owners) {
            break;
        }
    }

    let mut final_lead = race.lead(0.0);
    let complete = |(mut lesson, lead, expected): (Lesson, f32, f32)| {
        final_lead = HINDSIGHT * final_lead + (1.0 - HINDSIGHT) * expected;
        lesson.gain = final_lead - lead;
        lesson.pieces.iter_mut().for_each(|each| each.owner = owners[slot(each.piece)]);
        lesson
    };
    history.into_iter().rev().map(complete).collect()
}

/// Either generation's mazes, from open to narrow and from crowded to sparse.
fn setup(rng: &mut BotRng) -> Setup {
    let (width, height) = (2 * rng.random_range(6..=15) + 1, 2 * rng.random_range(5..=13) + 1);
    let walls = if rng.random_ratio(1, 4) { rng.random_range(0.0..0.9) } else { 0.65 };
    let mut setup = if rng.random() { Setup::legacy() } else { Setup::current() }.players(2);
    setup.mazes = match setup.mazes {
        Mazes::Legacy(usual) => {
            Mazes::Legacy(LegacyMaze { width, height, density: walls + 0.05, ..usual })
        }
        _ => {
            let wall_percentage = (100.0 * walls - 5.0_f64).max(0.0);
            Mazes::Current(CurrentMaze { width, height, wall_percentage, ..Default::default() })
        }
    };
    setup.cheese = if rng.random() { 41 } else { 2 * rng.random_range(5..=31) + 1 };
    setup
}

fn lesson(pass: &mut Pass, guide: &Guide, race: &Race, arms: &[Arms; 2]) -> Lesson {
    let atlas = guide.atlas;
    pass.read(atlas, race, guide.predictability);
    let options = [0, 1].map(|runner| race.options(atlas, runner));
    let wish = |runner: usize, piece| {
        let total: f32 = arms[runner].tally().map(|(_, visits)| visits).sum();
        let arm = arms[runner].tally().find(|&(target, _)| target == piece);
        (total > 0.0 && options[runner].contains(piece))
            .then(|| arm.map_or(0.0, |(_, visits)| visits / total))
    };
    let pieces = race.left.iter().map(|piece| PieceLesson {
        piece,
        features: std::array::from_fn(|feature| pass.features[feature][slot(piece)]),
        owner: 0.0,
        wishes: [wish(0, piece), wish(1, piece)],
    });
    Lesson { links: Arc::clone(&atlas.links), pieces: pieces.collect(), gain: 0.0 }
}

/// A target, with a chance in proportion to the square of its visits.
fn draw(arms: &Arms, rng: &mut BotRng) -> Option<Piece> {
    let weights = || arms.tally().map(|(target, visits)| (target, visits * visits));
    let mut rest = rng.random::<f32>() * weights().map(|(_, weight)| weight).sum::<f32>();
    let drawn = weights().find(|(_, weight)| {
        rest -= weight;
        rest < 0.0
    });
    drawn.or(weights().next()).map(|(target, _)| target)
}
