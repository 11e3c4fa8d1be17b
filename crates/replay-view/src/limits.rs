//! The bounds of a replay. A recorder keeps within them, and a reader refuses what does not.

use std::collections::BTreeSet;

use game_core::Thought;
use game_core::scene::{Item, Place, Stage};

use crate::{Ending, Frame, Header};

/// The most turns that a replay holds. Of a longer game it holds the last ones.
pub const MAX_TURNS: usize = 10_000;

const MAX_SIDE: usize = 4096;
const MAX_CELLS: usize = 1 << 16;
/// For seats, actors, counters and metrics alike.
pub(crate) const MAX_PARTS: usize = 64;
/// A longer turn count would lose digits in a page's script.
const MAX_TURN_NUMBER: u64 = 1 << 52;
pub(crate) const MAX_TEXT: usize = 500;
pub(crate) const MAX_NAME: usize = 60;
pub(crate) const MAX_SEATS_WITH_THOUGHTS: usize = 8;
pub(crate) const MAX_ROUTE: usize = 200;
pub(crate) const MAX_CRITERIA: usize = 16;
pub(crate) const MAX_CHOICES: usize = 40;
/// Sums and differences of such figures stay finite.
pub(crate) const MAX_FIGURE: f64 = 1e100;

/// What is wrong, in words.
type Checked = Result<(), String>;

pub(crate) fn check_header(header: &Header) -> Checked {
    let stage = &header.stage;
    let (width, height) = (usize::from(stage.width), usize::from(stage.height));
    at_most("columns or rows", width.max(height), MAX_SIDE)?;
    at_most("cells", width * height, MAX_CELLS)?;
    require(width * height > 0, "the board has no cell")?;
    require(header.first_turn <= MAX_TURN_NUMBER, "the first turn's number is too large")?;
    require(!header.bots.is_empty(), "there is no bot")?;
    at_most("bots", header.bots.len(), MAX_PARTS)?;
    at_most("actors", stage.actors.len(), MAX_PARTS)?;
    at_most("counters", stage.counters.len(), MAX_PARTS)?;
    at_most("solid and void cells", stage.solid.len() + stage.void.len(), width * height)?;
    at_most("borders", stage.borders.len(), 4 * width * height)?;
    let borders = stage.borders.iter().map(|border| &border.0);
    check_inside(stage, stage.solid.iter().chain(&stage.void).chain(borders))?;
    let actors = stage.actors.iter().map(|actor| actor.seat);
    let mut seats = actors.chain(stage.counters.iter().map(|counter| counter.seat));
    require(seats.all(|seat| seat < header.bots.len()), "a piece or a counter has no bot")?;
    if !stage.teams.is_empty() {
        exactly("seats in teams", stage.teams.len(), header.bots.len())?;
    }
    check_lengths(header.bots.iter().chain(&header.advisor), MAX_TEXT)?;
    check_lengths(
        stage.counters.iter().map(|counter| &counter.name).chain([&header.game]),
        MAX_NAME,
    )
}

/// Checks a frame, and applies it to the `items` that lie on the board.
pub(crate) fn check_frame(
    header: &Header,
    frame: &Frame,
    is_opening: bool,
    items: &mut BTreeSet<Item>,
) -> Checked {
    let stage = &header.stage;
    let seats = header.bots.len();
    exactly("actions", frame.actions.len(), if is_opening { 0 } else { seats })?;
    exactly("spots", frame.spots.len(), stage.actors.len())?;
    if is_opening || !frame.scores.is_empty() {
        exactly("scores", frame.scores.len(), stage.counters.len())?;
    }
    if !frame.thoughts.is_empty() {
        exactly("thoughts", frame.thoughts.len(), frame.actions.len())?;
    }
    check_lengths(frame.actions.iter().chain([&frame.caption]), MAX_TEXT)?;
    check_figures(&frame.scores)?;

    let spans = [stage.width, stage.height].map(|cells| 0.0..=f32::from(cells) - 1.0);
    let is_inside = |&[x, y]: &[f32; 2]| spans[0].contains(&x) && spans[1].contains(&y);
    require(frame.spots.iter().flatten().all(is_inside), "a piece is off the board")?;
    at_most("pieces of advice", frame.advice.len(), seats)?;
    for advice in &frame.advice {
        require(advice.seat < seats, "a piece of advice has no bot")?;
        at_most("cells of advice", advice.spots.len(), MAX_PARTS)?;
        require(advice.spots.iter().all(is_inside), "a piece of advice is off the board")?;
        check_lengths([&advice.action], MAX_TEXT)?;
    }
    check_inside(stage, frame.added.iter().map(|item| &item.0))?;
    require(frame.removed.iter().all(|item| items.remove(item)), "an absent item is removed")?;
    require(frame.added.iter().all(|&item| items.insert(item)), "an item is added twice")?;
    at_most("items", items.len(), MAX_CELLS)?;
    frame.thoughts.iter().flatten().try_for_each(|thought| check_thought(stage, thought))
}

fn check_thought(stage: &Stage, thought: &Thought) -> Checked {
    at_most("cells in a route", thought.route.len(), MAX_ROUTE)?;
    at_most("criteria", thought.criteria.len(), MAX_CRITERIA)?;
    at_most("choices", thought.choices.len(), MAX_CHOICES)?;
    check_inside(stage, &thought.route)?;
    check_lengths([&thought.note], MAX_TEXT)?;
    check_lengths(
        thought.choices.iter().map(|choice| &choice.name).chain(&thought.criteria),
        MAX_NAME,
    )?;
    for choice in &thought.choices {
        if !choice.shares.is_empty() {
            exactly("shares", choice.shares.len(), thought.criteria.len())?;
        }
        check_figures(choice.shares.iter().chain([&choice.value]))?;
    }
    Ok(())
}

pub(crate) fn check_ending(header: &Header, ending: &Ending, last_turn: u64) -> Checked {
    require(ending.turns == last_turn, "the number of turns is wrong")?;
    at_most("metrics", ending.metrics.len(), MAX_PARTS)?;
    check_lengths(&ending.metrics, MAX_NAME)?;
    exactly("outcomes", ending.outcomes.len(), header.bots.len())?;
    exactly("rows of values", ending.values.len(), header.bots.len())?;
    ending.values.iter().try_for_each(|values| {
        exactly("values", values.len(), ending.metrics.len())?;
        check_figures(values)
    })
}

fn require(holds: bool, problem: &str) -> Checked {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

pub(crate) fn at_most(things: &str, count: usize, limit: usize) -> Checked {
    if count <= limit { Ok(()) } else { Err(format!("{count} {things}; the limit is {limit}")) }
}

fn exactly(things: &str, count: usize, wanted: usize) -> Checked {
    if count == wanted { Ok(()) } else { Err(format!("{count} {things}, where {wanted} belong")) }
}

fn check_inside<'a>(stage: &Stage, places: impl IntoIterator<Item = &'a Place>) -> Checked {
    let outside = places.into_iter().find(|&&[x, y]| x >= stage.width || y >= stage.height);
    outside.map_or(Ok(()), |[x, y]| Err(format!("the cell {x},{y} is off the board")))
}

fn check_lengths<'a>(texts: impl IntoIterator<Item = &'a String>, limit: usize) -> Checked {
    let check = |text: &String| at_most("characters in one text", text.chars().count(), limit);
    texts.into_iter().try_for_each(check)
}

fn check_figures<'a>(figures: impl IntoIterator<Item = &'a f64>) -> Checked {
    // Twice the recorder's bound leaves room for rounding.
    let is_moderate = |figure: &f64| figure.abs() <= 2.0 * MAX_FIGURE;
    require(figures.into_iter().all(is_moderate), "a figure is too large")
}
