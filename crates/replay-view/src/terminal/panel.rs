//! The words beside the board: scores, what just happened, thoughts and a legend.

use std::collections::BTreeMap;

use game_core::scene::Item;
use game_core::{Outcome, Thought};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::glyphs::{self, FAINT, MUD, ROUTE, TRAIL, escape_controls, figure, style_of};
use super::grid::Grid;
use super::viewer::Viewer;
use crate::{Ending, Header, standings};

const CHOICES_SHOWN: usize = 4;

/// Entries that belong together. They are stacked beside the board, and run on below it.
pub(super) type Section = Vec<Line<'static>>;

/// The sections, most needed first.
pub(super) fn sections(viewer: &Viewer, grid: Grid) -> Vec<Section> {
    let playback = &viewer.playback;
    let names = standings::seat_names(&playback.replay.header);
    let mut sections: Vec<Section> =
        names.iter().enumerate().map(|(index, name)| seat(viewer, index, name)).collect();
    sections.push(notices(viewer));
    for (bot, said) in names.iter().zip(&playback.frame().thoughts) {
        sections.extend(said.as_ref().map(|said| thought(bot, said)));
    }
    sections.push(legend(viewer, grid));
    sections.retain(|section| !section.is_empty());
    sections
}

fn seat(viewer: &Viewer, seat: usize, bot: &str) -> Section {
    let playback = &viewer.playback;
    let header = &playback.replay.header;
    let stage = &header.stage;
    let mut name = Line::default();
    for index in (0..stage.actors.len()).filter(|&index| stage.actors[index].seat == seat) {
        name.extend([glyphs::actor(stage, index), " ".into()]);
    }
    name.push_span(escape_controls(bot).bold());
    let mut lines = vec![name];
    for (counter, &value) in stage.counters.iter().zip(playback.scores()) {
        if counter.seat == seat {
            let value = Span::styled(figure(value), style_of(counter.colour).bold());
            lines.push(Line::from(vec![
                format!("{} ", escape_controls(&counter.name)).into(),
                value,
            ]));
        }
    }
    let teams = standings::teams(header);
    if let Some(team) = teams.iter().find(|team| team.len() > 1 && team.contains(&seat)) {
        let score = standings::team_score(header, team, playback.scores());
        lines.push(Line::from(vec!["team ".into(), figure(score).bold()]));
    }
    let ending = playback.replay.ending.as_ref().filter(|_| viewer.is_over());
    // The line stays when it is empty, so that the rest does not jump.
    let action = playback.frame().actions.get(seat).map_or("", String::as_str);
    lines.push(match ending.and_then(|ending| outcome(header, ending, seat)) {
        Some(outcome) => outcome.into(),
        None => Span::styled(escape_controls(action), FAINT).into(),
    });
    if let Some(advisor) = &header.advisor {
        let advice = playback.frame().advice.iter().find(|advice| advice.seat == seat);
        let text = advice.map(|advice| format!("{advisor} would have played {}", advice.action));
        lines.push(escape_controls(&text.unwrap_or_default()).bold().into());
    }
    lines
}

/// A shared win says so, since the seat's own score may be the lowest of all.
fn outcome(header: &Header, ending: &Ending, seat: usize) -> Option<Span<'static>> {
    let mut other_winners = standings::seats_with(ending, Outcome::Win);
    other_winners.retain(|&other| other != seat);
    Some(match (*ending.outcomes.get(seat)?)? {
        Outcome::Win if other_winners.is_empty() => "wins".bold(),
        Outcome::Win => {
            let others = standings::listed(&standings::names_of(header, &other_winners));
            format!("wins with {}", escape_controls(&others)).bold()
        }
        Outcome::Draw => "draws".bold(),
        Outcome::Loss => "loses".into(),
    })
}

/// A word to the human who is to move, and the latest caption.
fn notices(viewer: &Viewer) -> Section {
    let playback = &viewer.playback;
    let mut lines = Section::new();
    if let Some(prompt) = viewer.open_prompt().filter(|prompt| !prompt.note.is_empty()) {
        lines.push(escape_controls(&prompt.note).bold().into());
    }
    // A caption lingers, or it would be gone before it is read.
    match playback.history().take(20).enumerate().find(|(_, frame)| !frame.caption.is_empty()) {
        Some((0, frame)) => lines.push(escape_controls(&frame.caption).into()),
        Some((age, frame)) => {
            let text = format!(
                "turn {}: {}",
                playback.number() - age as u64,
                escape_controls(&frame.caption)
            );
            lines.push(Span::styled(text, FAINT).into());
        }
        None => {}
    }
    lines
}

fn thought(bot: &str, thought: &Thought) -> Section {
    let mut lines = Section::new();
    if !thought.note.is_empty() {
        lines.push(escape_controls(&thought.note).italic().into());
    }
    let mut choices: Vec<_> = thought.choices.iter().collect();
    choices.sort_by(|a, b| b.value.total_cmp(&a.value));
    for choice in choices.iter().take(CHOICES_SHOWN) {
        let name = format!("{} ", escape_controls(&choice.name));
        lines.push(Line::from(vec![name.into(), figure(choice.value).bold()]));
    }
    if let Some(best) = choices.first().filter(|best| !best.shares.is_empty()) {
        let share = |(name, &share): (&String, _)| {
            format!("{}\u{a0}{}", escape_controls(name), figure(share))
        };
        let shares: Vec<_> = thought.criteria.iter().zip(&best.shares).map(share).collect();
        let text = format!("{} = {}", escape_controls(&best.name), shares.join(", "));
        lines.push(Span::styled(text, FAINT).into());
    }
    if !lines.is_empty() {
        lines.insert(0, Span::styled(format!("{} thought:", escape_controls(bot)), FAINT).into());
    }
    lines
}

fn legend(viewer: &Viewer, grid: Grid) -> Section {
    let playback = &viewer.playback;
    let entry = |glyph: Span<'static>, name: &str| {
        Line::from(vec![glyph, Span::styled(format!(" {name}"), FAINT)])
    };
    let shapes: BTreeMap<_, _> =
        playback.items().map(|Item(_, shape, colour)| (shape, colour)).collect();
    let mut lines = Section::new();
    for (shape, colour) in shapes {
        let (glyph, name) = glyphs::symbol_and_name(shape);
        if !name.is_empty() {
            lines.push(entry(Span::styled(glyph, style_of(colour)), name));
        }
    }
    if let Some(heaviest) = viewer.terrain.heaviest_mud {
        lines.push(entry(Span::styled("5", MUD), "turns of mud"));
        if grid.is_dense() {
            lines.push(entry(Span::styled("₅", MUD), "mud below"));
        }
        if heaviest > if grid == Grid::MAZES[0] { 99 } else { 9 } {
            lines.push(entry(Span::styled("+", MUD), "deeper mud"));
        }
    }
    if !playback.replay.header.stage.actors.is_empty() {
        lines.push(entry(TRAIL.into(), "trail"));
    }
    if playback.frame().thoughts.iter().flatten().any(|thought| !thought.route.is_empty()) {
        lines.push(entry(ROUTE.into(), "plan"));
    }
    lines
}

/// Stacks the entries, with a blank line between sections if `rows` leaves room for that.
pub(super) fn stacked(sections: Vec<Section>, width: usize, rows: usize) -> Vec<Line<'static>> {
    let wrap = |section: Section| section.into_iter().flat_map(|line| wrapped(line, width));
    let sections: Vec<Section> = sections.into_iter().map(|it| wrap(it).collect()).collect();
    if sections.iter().map(Vec::len).sum::<usize>() > rows + rows / 4 {
        return sections.concat();
    }
    sections.join(&Line::default())
}

/// Starts a line for each section, and fills it with as many entries as fit.
pub(super) fn run_on(sections: Vec<Section>, width: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for section in sections {
        let start = lines.len();
        for entry in section.into_iter().filter(|entry| entry.width() > 0) {
            match lines[start..].last_mut() {
                Some(line) if line.width() + 2 + entry.width() <= width => {
                    line.push_span("  ");
                    line.extend(entry.spans);
                }
                _ => lines.extend(wrapped(entry, width)),
            }
        }
    }
    lines
}

fn wrapped(line: Line<'static>, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut last = Line::default();
    for span in &line.spans {
        for word in span.content.split_inclusive(' ') {
            if last.width() > 0 && last.width() + Span::raw(word.trim_end()).width() > width {
                lines.push(std::mem::take(&mut last));
            }
            last.push_span(Span::styled(word.to_owned(), span.style));
        }
    }
    lines.push(last);
    lines
}
