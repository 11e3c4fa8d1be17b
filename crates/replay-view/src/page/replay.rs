//! The page of one game, and the player that other pages embed.

use base64::prelude::{BASE64_STANDARD, Engine};
use game_core::Thought;
use miniz_oxide::deflate::compress_to_vec_zlib;

use super::document::{document, escape};
use crate::{Header, Replay, standings};

/// What the data of up to 2,000 turns may take. The rest of a page is far less than 100 kB.
const BUDGET: usize = 900_000;

/// Ever shorter forms of a thought, as the most choices and the most cells of route it keeps.
const ABRIDGEMENTS: [(usize, usize); 4] = [(usize::MAX, usize::MAX), (12, 500), (5, 100), (2, 20)];

/// A page that plays this game.
pub fn replay(replay: &Replay) -> String {
    let header = &replay.header;
    let bots = line_up(header);
    let seed = header.seed.map(|seed| format!(" · seed {seed}")).unwrap_or_default();
    let body = format!(
        "<main class=\"replay\">\n<header><h1>{}</h1><p class=\"muted\">{}{seed}</p></header>\n{}\n</main>",
        escape(&header.game),
        escape(&bots),
        player(replay),
    );
    document(&format!("{}: {bots}", header.game), &body, "")
}

/// The bots, team by team if there are teams.
fn line_up(header: &Header) -> String {
    let teams = standings::teams(header);
    if teams.is_empty() {
        return header.bots.join(", ");
    }
    let names: Vec<_> = teams.iter().map(|team| standings::team_name(header, team)).collect();
    names.join(" against ")
}

/// A player for the body of a [`document`], which may hold several.
pub(super) fn player(replay: &Replay) -> String {
    let budget = BUDGET.saturating_mul(replay.frames.len().max(2000)) / 2000;
    let result = escape(&standings::result(replay).unwrap_or_default());
    let mut replay = replay.clone();
    replay.header.bots = standings::seat_names(&replay.header);
    let mut data = String::new();
    let mut abridged = "";
    for (choices, cells) in ABRIDGEMENTS {
        let mut shortened = false;
        for frame in &mut replay.frames {
            for (seat, thought) in frame.thoughts.iter_mut().enumerate() {
                if let Some(thought) = thought {
                    shortened |= abridge(thought, frame.actions.get(seat), choices, cells);
                }
            }
        }
        if shortened {
            abridged = " data-abridged";
        }
        if shortened || data.is_empty() {
            let json = serde_json::to_vec(&replay).expect("a replay is plain data");
            data = BASE64_STANDARD.encode(compress_to_vec_zlib(&json, 6));
        }
        if data.len() <= budget {
            break;
        }
    }
    format!(
        "<arena-player{abridged} data-result=\"{result}\" data-replay=\"{data}\">\
         <noscript>The replay needs JavaScript.</noscript></arena-player>"
    )
}

/// Ranks the choices and rounds their numbers. Keeps the best of them, the one that was played and
/// the start of the route, and says whether anything else was there.
fn abridge(thought: &mut Thought, action: Option<&String>, choices: usize, cells: usize) -> bool {
    let before = (thought.choices.len(), thought.route.len());
    thought.route.truncate(cells);
    thought.choices.sort_by(|a, b| b.value.total_cmp(&a.value));
    let mut rank = 0;
    thought.choices.retain(|choice| {
        rank += 1;
        rank <= choices || Some(&choice.name) == action
    });
    for choice in &mut thought.choices {
        for number in choice.shares.iter_mut().chain([&mut choice.value]) {
            *number = rounded(*number);
        }
    }
    before != (thought.choices.len(), thought.route.len())
}

/// Three decimals, or three digits of a small number: what the page shows.
fn rounded(number: f64) -> f64 {
    if number.abs() >= 1e12 {
        number
    } else if number.abs() >= 0.1 || number == 0.0 {
        (number * 1000.0).round() / 1000.0
    } else {
        format!("{number:.2e}").parse().unwrap_or(number)
    }
}

#[cfg(test)]
mod tests {
    use miniz_oxide::inflate::decompress_to_vec_zlib;

    use super::*;
    use crate::Frame;

    fn game(bot: &str, frames: Vec<Frame>) -> Replay {
        let game = "toy".to_owned();
        let bots = vec![bot.to_owned()];
        let header = Header {
            game,
            seed: Some(u64::MAX),
            bots,
            first_turn: 0,
            advisor: None,
            stage: Default::default(),
        };
        Replay { header, frames, ending: None }
    }

    fn frames_in(page: &str) -> Vec<Frame> {
        let data = page.split("data-replay=\"").nth(1).unwrap().split('"').next().unwrap();
        let json = decompress_to_vec_zlib(&BASE64_STANDARD.decode(data).unwrap()).unwrap();
        let mut replay: serde_json::Value = serde_json::from_slice(&json).unwrap();
        serde_json::from_value(replay["frames"].take()).unwrap()
    }

    #[test]
    fn words_stay_text() {
        let words = "</title></script><img src=x>";
        let frames = vec![Frame { caption: words.to_owned(), ..Frame::default() }];
        let page = replay(&game(words, frames.clone()));
        assert!(!page.contains("<img"));
        assert!(page.contains("&lt;img src=x&gt; · seed 18446744073709551615"));
        assert_eq!(frames_in(&page), frames);
    }

    #[test]
    fn a_talkative_bot_is_abridged_but_keeps_the_choice_it_played() {
        let mut count = 0.0_f64;
        let mut noise = || {
            count += 1.0;
            100.0 * (count * count).sin()
        };
        let frames = (0..=2000).map(|_| {
            let mut thought = Thought::default().choice("played", -1000.0, &[]);
            for choice in 0..24 {
                thought = thought.choice(choice.to_string(), noise(), &[(); 6].map(|()| noise()));
            }
            let actions = vec!["played".to_owned()];
            let thoughts = vec![Some(thought)];
            Frame { actions, thoughts, ..Frame::default() }
        });
        let page = replay(&game("talker", frames.collect()));
        assert!(page.len() < 1_000_000, "{} bytes", page.len());
        assert!(page.contains("<arena-player data-abridged"));
        let choices = frames_in(&page)[2000].thoughts[0].take().unwrap().choices;
        assert!(choices.is_sorted_by(|a, b| a.value >= b.value));
        assert_eq!((choices.len(), choices[12].name.as_str()), (13, "played"));
    }

    #[test]
    fn small_numbers_keep_their_digits() {
        assert_eq!([1234.56789, -0.000_012_345, 0.0].map(rounded), [1234.568, -0.000_012_3, 0.0]);
    }
}
