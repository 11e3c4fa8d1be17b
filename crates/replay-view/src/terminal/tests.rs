use game_core::Thought;
use game_core::scene::{Actor, Barrier, Border, Colour, Counter, Item, Shape, Side, Stage};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Color;

use super::viewer::Viewer;
use super::{Key, KeySet, Prompt, plain_text, window};
use crate::limits::MAX_TURNS;
use crate::{Ending, Frame, Header, Replay};

/// A rat runs along the top of a walled maze to the cheese at its end.
fn run_along(width: u16, height: u16) -> Replay {
    let mut stage = Stage::new(width.into(), height.into());
    let wall = |x, y, side| Border([x, y], side, Barrier::Wall);
    for x in 0..width {
        stage.borders.extend([wall(x, 0, Side::North), wall(x, height - 1, Side::South)]);
    }
    for y in 0..height {
        stage.borders.extend([wall(0, y, Side::West), wall(width - 1, y, Side::East)]);
    }
    stage.borders.push(wall(0, 0, Side::South));
    stage.borders.push(Border([1, 0], Side::South, Barrier::Mud(7)));
    stage.borders.push(Border([1, 1], Side::East, Barrier::Mud(12)));
    stage.actors.push(Actor { seat: 0, shape: Shape::Rat, colour: Colour::Blue });
    stage.counters.push(Counter { name: "cheese".into(), seat: 0, colour: Colour::Blue });

    let at = |x: u16| Frame { spots: vec![Some([x.into(), 0.0])], ..Frame::default() };
    let mut frames: Vec<Frame> = (0..width).map(at).collect();
    let cheese = Item([width - 1, 0], Shape::Cheese, Colour::Yellow);
    frames[0].added = vec![cheese];
    frames[0].scores = vec![0.0];
    let last = frames.last_mut().unwrap();
    last.removed = vec![cheese];
    last.scores = vec![1.0];
    let turns = u64::from(width) - 1;
    let outcomes = vec![None];
    let ending =
        Ending { turns, cut: false, stalled: false, metrics: vec![], values: vec![], outcomes };
    let bots = vec!["runner".into()];
    let header =
        Header { game: "maze".into(), seed: Some(3), bots, first_turn: 0, advisor: None, stage };
    Replay { header, frames, ending: Some(ending) }
}

fn drawn(viewer: &mut Viewer, width: u16, height: u16, has_colour: bool) -> Buffer {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| window::draw(viewer, frame.buffer_mut(), has_colour)).unwrap();
    terminal.backend().buffer().clone()
}

fn screen(viewer: &mut Viewer, width: u16, height: u16) -> String {
    let buffer = drawn(viewer, width, height, true);
    let rows = buffer.content.chunks(width.into());
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
}

/// A game in progress, in which a human with these keys is to move.
fn asking(keys: KeySet) -> Viewer {
    let mut replay = run_along(3, 2);
    replay.frames.truncate(1);
    replay.ending = None;
    let mut viewer = Viewer::new(replay);
    viewer.has_human = true;
    viewer.ask(Prompt { keys, ..Prompt::default() });
    viewer
}

#[test]
fn plain_text_has_the_first_and_the_last_position() {
    let text = plain_text(&run_along(3, 2));
    let opening = "\
maze  seed 3  turn 0 of 2
┌───────────┐
│ R       ▲ │
├───╴~7~·   │
│       12  │
└───────────┘
R runner  cheese 0
";
    assert!(text.starts_with(opening), "{text}");
    assert!(text.contains("│ •   •   R │") && text.contains("cheese 1"), "{text}");
}

#[test]
fn stepping_back_undoes_stepping_forward() {
    let mut viewer = Viewer::new(run_along(5, 3));
    viewer.press(KeyCode::Char(' '));
    let mut screens = Vec::new();
    for _ in 0..4 {
        screens.push(screen(&mut viewer, 80, 24));
        viewer.press(KeyCode::Right);
    }
    assert!(screen(&mut viewer, 80, 24).contains("turn 4 of 4  game over"));
    for earlier in screens.iter().rev() {
        viewer.press(KeyCode::Left);
        assert_eq!(&screen(&mut viewer, 80, 24), earlier);
    }
}

#[test]
fn time_passes_unless_paused() {
    let mut viewer = Viewer::new(run_along(9, 2));
    viewer.tick(2);
    viewer.press(KeyCode::Char(' '));
    viewer.tick(2);
    viewer.press(KeyCode::Char('+'));
    assert!(screen(&mut viewer, 80, 24).contains("turn 2 of 8  paused (15/s)"));
    viewer.press(KeyCode::End);
    assert_eq!(viewer.playback.turn(), 8);
    viewer.press(KeyCode::Home);
    assert_eq!(viewer.playback.turn(), 0);
}

#[test]
fn a_maze_of_21_by_15_fits_the_usual_window() {
    let text = screen(&mut Viewer::new(run_along(21, 15)), 80, 24);
    for part in ["│R_  ₇", "▲ │", "___│", "cheese 0", "q quit"] {
        assert!(text.contains(part), "{part}\n{text}");
    }
}

#[test]
fn a_small_window_follows_the_actor() {
    let mut viewer = Viewer::new(run_along(60, 40));
    for _ in 0..60 {
        let text = screen(&mut viewer, 30, 12);
        assert!(text.lines().nth(2).unwrap().contains('R') && text.contains('↓'), "{text}");
        viewer.press(KeyCode::Right);
    }
}

#[test]
fn any_window_shows_how_to_quit_if_there_is_room() {
    let mut viewer = Viewer::new(run_along(7, 5));
    for (width, height) in (1..50).flat_map(|width| (1..16).map(move |height| (width, height))) {
        assert_eq!(screen(&mut viewer, width, height).contains("q quit"), width >= 6);
    }
}

#[test]
fn colour_can_be_left_out() {
    let mut viewer = Viewer::new(run_along(4, 3));
    let mut is_plain = |has_colour| {
        drawn(&mut viewer, 80, 24, has_colour).content.iter().all(|cell| cell.fg == Color::Reset)
    };
    assert!(is_plain(false) && !is_plain(true));
}

#[test]
fn text_from_bots_is_spelled_out() {
    let mut replay = run_along(3, 2);
    let evil = "\x1b[2J\u{9b}\u{202e}\x07";
    replay.header.game = evil.into();
    replay.header.bots[0] = evil.into();
    replay.header.stage.counters[0].name = evil.into();
    let thought = Thought::default().note(evil).criteria(&[evil]).choice(evil, 1.0, &[1.0]);
    let frame = &mut replay.frames[0];
    frame.caption = evil.into();
    frame.actions = vec![evil.into()];
    frame.thoughts = vec![Some(thought)];
    for text in [plain_text(&replay), screen(&mut Viewer::new(replay), 120, 40)] {
        assert!(
            text.contains(r"\u{1b}[2J") && !text.contains(['\x1b', '\u{9b}', '\u{202e}', '\x07'])
        );
    }
}

#[test]
fn two_humans_may_press_in_either_order() {
    let mut viewer = asking(KeySet::Arrows);
    viewer.press(KeyCode::Char('w'));
    viewer.press(KeyCode::Char('a'));
    assert_eq!(viewer.answer(), None);
    viewer.press(KeyCode::Down);
    assert_eq!(viewer.answer(), Some(Key::Arrow(Side::South)));
    viewer.ask(Prompt { keys: KeySet::Wasd, ..Prompt::default() });
    assert_eq!(viewer.answer(), Some(Key::Arrow(Side::West)));
}

#[test]
fn keys_pressed_in_mud_are_forgotten() {
    let mut viewer = asking(KeySet::Whole);
    viewer.press(KeyCode::Down);
    viewer.press(KeyCode::Down);
    assert!(viewer.answer().is_some());
    viewer.push(Frame::default());
    viewer.push(Frame::default());
    viewer.tick(1);
    viewer.ask(Prompt::default());
    assert!(viewer.open_prompt().is_some() && viewer.answer().is_none());
}

#[test]
fn a_very_long_game_keeps_its_recent_turns() {
    let mut replay = run_along(3, 2);
    replay.frames.truncate(1);
    replay.ending = None;
    let mut viewer = Viewer::new(replay);
    viewer.press(KeyCode::End);
    (0..3 * MAX_TURNS).for_each(|_| viewer.push(Frame::default()));
    assert_eq!(viewer.playback.number(), 3 * MAX_TURNS as u64);
    viewer.press(KeyCode::Home);
    assert_eq!(viewer.playback.number(), MAX_TURNS as u64);
    assert_eq!((viewer.playback.items().count(), viewer.playback.scores()), (1, &[0.0][..]));
}
