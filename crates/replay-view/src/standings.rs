//! Who played, with whom, and who won: the words that the page and the terminal share.

use game_core::Outcome;

use crate::{Ending, Header, Replay};

/// A name for each seat that no other seat has.
pub(crate) fn seat_names(header: &Header) -> Vec<String> {
    let mut names = Vec::new();
    for (seat, bot) in header.bots.iter().enumerate() {
        if header.bots.iter().filter(|&other| other == bot).count() > 1 {
            names.push(format!("{bot} (seat {})", seat + 1));
        } else {
            names.push(bot.clone());
        }
    }
    names
}

/// The seats of each team. Empty if the replay lists no teams.
pub(crate) fn teams(header: &Header) -> Vec<Vec<usize>> {
    let team_of = &header.stage.teams;
    let mut teams: Vec<Vec<usize>> = Vec::new();
    for (seat, &team) in team_of.iter().enumerate() {
        match teams.iter_mut().find(|members| team_of[members[0]] == team) {
            Some(members) => members.push(seat),
            None => teams.push(vec![seat]),
        }
    }
    teams
}

/// Such as `greedy + density`.
pub(crate) fn team_name(header: &Header, members: &[usize]) -> String {
    names_of(header, members).join(" + ")
}

/// The sum of each member's first counter, when the counters have these `values`.
pub(crate) fn team_score(header: &Header, members: &[usize], values: &[f64]) -> f64 {
    let counters = &header.stage.counters;
    let first_counter = |&seat: &usize| counters.iter().position(|counter| counter.seat == seat);
    members.iter().filter_map(first_counter).filter_map(|index| values.get(index)).sum()
}

/// The seats that ended with this outcome.
pub(crate) fn seats_with(ending: &Ending, outcome: Outcome) -> Vec<usize> {
    (0..ending.outcomes.len()).filter(|&seat| ending.outcomes[seat] == Some(outcome)).collect()
}

/// How the game ended, in a sentence. `None` if it has not.
pub(crate) fn result(replay: &Replay) -> Option<String> {
    let ending = replay.ending.as_ref()?;
    let winners = seats_with(ending, Outcome::Win);
    let level = seats_with(ending, Outcome::Draw);
    let result = if !winners.is_empty() {
        win(replay, &winners)
    } else if !level.is_empty() {
        draw(&replay.header, &level)
    } else {
        last_event(replay).filter(|_| !ending.cut).unwrap_or("The game ends".to_owned())
    };
    let unit = if ending.turns == 1 { "turn" } else { "turns" };
    let cause = match ending {
        Ending { stalled: true, .. } => ", with nobody moving",
        Ending { cut: true, .. } => ", at the limit",
        _ => "",
    };
    Some(format!("{result} after {} {unit}{cause}.", ending.turns))
}

/// The last caption, as the start of a sentence.
fn last_event(replay: &Replay) -> Option<String> {
    let mut letters = replay.frames.last()?.caption.chars();
    Some(letters.next()?.to_uppercase().chain(letters).collect())
}

fn win(replay: &Replay, winners: &[usize]) -> String {
    let header = &replay.header;
    let names = listed(&names_of(header, winners));
    let verb = if winners.len() == 1 { "wins" } else { "win" };
    let last_scored = replay.frames.iter().rfind(|frame| !frame.scores.is_empty());
    let Some(values) = last_scored.map(|frame| &frame.scores) else {
        return format!("{names} {verb}");
    };
    let score = rounded(team_score(header, winners, values));

    let (winning, rivals): (Vec<_>, Vec<_>) =
        teams(header).into_iter().partition(|members| members == winners);
    let best_rival = rivals.iter().map(|team| team_score(header, team, values)).reduce(f64::max);
    match best_rival {
        Some(rival) if !winning.is_empty() => {
            let manner = if winners.len() == 1 { "" } else { " as a team" };
            format!("{names} {verb}{manner}, {score} to {},", rounded(rival))
        }
        // Older PyRat replays list no teams, but only team-mates share a win in that game.
        _ if winners.len() > 1 && header.game == "pyrat" => {
            format!("{names} win as a team, with {score} between them,")
        }
        _ => format!("{names} {verb}"),
    }
}

fn draw(header: &Header, level: &[usize]) -> String {
    if level.len() == header.bots.len() {
        return "A draw".to_owned();
    }
    let mut teams = teams(header);
    teams.retain(|members| level.contains(&members[0]));
    let sides = if teams.is_empty() {
        names_of(header, level)
    } else {
        teams.iter().map(|members| team_name(header, members)).collect()
    };
    format!("A draw for {}", listed(&sides))
}

pub(crate) fn names_of(header: &Header, seats: &[usize]) -> Vec<String> {
    let names = seat_names(header);
    seats.iter().filter_map(|&seat| names.get(seat).cloned()).collect()
}

/// Such as `a, b and c`.
pub(crate) fn listed(names: &[String]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Three decimals hide the error of adding thirds.
fn rounded(score: f64) -> f64 {
    (score * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests {
    use game_core::scene::{Colour, Counter, Stage};

    use super::*;
    use crate::Frame;

    /// A game of nine turns. Each bot is one letter, and so is each outcome.
    fn ended(game: &str, bots: &str, teams: &[usize], scores: &[f64], outcomes: &str) -> String {
        let mut stage = Stage::new(1, 1);
        stage.teams = teams.to_vec();
        for seat in 0..scores.len() {
            stage.counters.push(Counter { name: "cheese".into(), seat, colour: Colour::Blue });
        }
        let outcome = |letter| match letter {
            'w' => Some(Outcome::Win),
            'd' => Some(Outcome::Draw),
            'l' => Some(Outcome::Loss),
            _ => None,
        };
        let bots = bots.chars().map(String::from).collect();
        let header =
            Header { game: game.into(), seed: None, bots, first_turn: 0, advisor: None, stage };
        let frames = vec![Frame { scores: scores.to_vec(), ..Frame::default() }, Frame::default()];
        let outcomes = outcomes.chars().map(outcome).collect();
        let ending = Ending {
            turns: 9,
            cut: false,
            stalled: false,
            metrics: vec![],
            values: vec![],
            outcomes,
        };
        let sentence = result(&Replay { header, frames, ending: Some(ending) }).unwrap();
        sentence.strip_suffix(" after 9 turns.").unwrap().to_owned()
    }

    #[test]
    fn a_team_wins_with_its_total_against_the_best_rival() {
        let scores = [0.0, 7.0, 6.5, 0.0, 5.0];
        let pair = ended("pyrat", "abcde", &[0, 0, 1, 1, 2], &scores, "wwlll");
        assert_eq!(pair, "a and b win as a team, 7 to 6.5,");
        let alone = ended("pyrat", "abc", &[0, 1, 0], &[1.0, 4.0, 2.0], "lwl");
        assert_eq!(alone, "b wins, 4 to 3,");
    }

    #[test]
    fn without_a_list_of_teams_every_winner_is_named() {
        let scores = [0.0, 11.0, 9.0];
        let pyrat = ended("pyrat", "abc", &[], &scores, "wwl");
        assert_eq!(pyrat, "a and b win as a team, with 11 between them,");
        assert_eq!(ended("other", "abc", &[], &scores, "wwl"), "a and b win");
        assert_eq!(ended("pyrat", "abc", &[], &scores, "lwl"), "b wins");
    }

    #[test]
    fn bots_of_one_name_are_told_apart() {
        assert_eq!(ended("pyrat", "aab", &[], &[1.0, 2.0, 0.0], "lwl"), "a (seat 2) wins");
    }

    #[test]
    fn a_draw_leaves_out_those_who_lost() {
        let scores = [1.0, 2.0, 3.0, 0.0];
        assert_eq!(
            ended("pyrat", "abcd", &[0, 0, 1, 2], &scores, "dddl"),
            "A draw for a + b and c"
        );
        assert_eq!(ended("pyrat", "abc", &[], &[2.0, 0.0, 2.0], "dld"), "A draw for a and c");
        assert_eq!(ended("pyrat", "ab", &[], &[2.0, 2.0], "dd"), "A draw");
        assert_eq!(ended("pyrat", "ab", &[0, 0], &[2.0, 1.0], "--"), "The game ends");
    }
}
