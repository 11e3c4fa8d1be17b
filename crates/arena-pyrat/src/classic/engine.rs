//! The rules and the generators, served to our `pyrat` Python package as JSON lines.
//!
//! Each request gets one reply. A refusal is `{"error": cause}`, and the service goes on.

use std::collections::HashMap;
use std::io;

use arena_cli::{Error, print};
use game_core::{Game, Status};
use pyrat_rules::{Cell, PyRat, State};
use serde_json::{Value, json};

use super::requests::{Opening, Request, Word};
use super::transcript::Transcript;
use crate::dialect;
use crate::listing::Listing;

struct Table {
    game: PyRat,
    state: State,
    opening: Opening,
    transcript: Transcript,
}

#[derive(Default)]
struct Engine {
    /// A player may try a game of its own in the middle of another.
    tables: HashMap<u64, Table>,
    started: u64,
}

/// Answers requests until standard input ends.
pub(crate) fn serve() -> Result<(), Error> {
    let mut engine = Engine::default();
    for line in io::stdin().lines() {
        print(&engine.reply(&line.map_err(Error::failure)?).to_string())?;
    }
    Ok(())
}

impl Engine {
    fn reply(&mut self, line: &str) -> Value {
        let request = serde_json::from_str(line).map_err(Error::input);
        let reply = request.and_then(|request| self.answer(request));
        reply.unwrap_or_else(|error| json!({ "error": error.to_string() }))
    }

    fn answer(&mut self, request: Request) -> Result<Value, Error> {
        match request {
            Request::Maze(options) => Ok(json!(Listing::of(&options.board()?))),
            Request::Start(opening) => {
                let (game, state) = opening.game()?;
                let transcript = Transcript::new(game.seats());
                let table = Table { game, state, opening, transcript };
                self.started += 1;
                let reply = json!({ "game": self.started, "position": table.position() });
                self.tables.insert(self.started, table);
                Ok(reply)
            }
            Request::Step { game, answers } => {
                let table = self.tables.get_mut(&game).ok_or(Error::input("no such game"))?;
                let answers: Vec<_> = answers.into_iter().map(Word::answer).collect();
                for (seat, &answer) in answers.iter().enumerate().take(table.game.seats()) {
                    if table.game.asks(&table.state, seat) {
                        table.transcript.add(seat, answer);
                    }
                }
                table.game.step(&mut table.state, &answers);
                Ok(table.position())
            }
            Request::Replay { game, names } => {
                let table = self.tables.get(&game).ok_or(Error::input("no such game"))?;
                let game = table.opening.game_until(&table.state)?;
                Ok(json!({ "replay": table.transcript.replay(&game, names)?.to_string() }))
            }
            Request::Forget { game } => {
                self.tables.remove(&game);
                Ok(json!({}))
            }
        }
    }
}

impl Table {
    fn position(&self) -> Value {
        let state = &self.state;
        let is_over = state.status() != Status::Playing
            || (self.opening.leader_ends && self.leader_is_safe());
        let players = state.players().iter();
        let places = players.clone().map(|player| {
            let target = player.in_mud().then(|| player.destination.index());
            json!([player.cell.index(), target, player.wait, player.score])
        });
        let actions = players.map(|player| dialect::actions(player.tally));
        json!({
            "turns": state.turn(),
            "over": is_over,
            "cheese": state.cheese().map(Cell::index).collect::<Vec<_>>(),
            "players": places.collect::<Vec<_>>(),
            "actions": is_over.then(|| actions.collect::<Vec<_>>()),
        })
    }

    fn leader_is_safe(&self) -> bool {
        let teams = 0..self.state.board().team_count();
        let mut scores: Vec<f64> = teams.map(|team| self.state.team_score(team)).collect();
        scores.sort_by(f64::total_cmp);
        matches!(scores[..], [.., second, first] if second + (self.state.cheese_left() as f64) < first)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAZE: &str = r#"{"ask": "maze", "holes": "big_holes", "width": 4, "height": 3, "cell_percentage": 80, "wall_percentage": 60, "mud_percentage": 20, "mud_range": [4, 9], "seed": 1}"#;
    const GAME: &str = r#"{"ask": "start", "maze": {"width": 2, "height": 2, "cells": [[0, [[1, 2], [2, 1]]], [1, [[0, 2]]], [2, [[0, 1]]]]}, "fixed_cheese": [1], "nb_cheese": 1, "cheese_seed": 1, "players_seed": 2, "seats": [[0, 0], [1, "random"]], "leader_ends": true}
{"ask": "step", "game": 1, "answers": ["east", "miss"]}
{"ask": "step", "game": 1, "answers": ["mud", "error"]}
{"ask": "replay", "game": 1, "names": ["a", "b"]}
{"ask": "forget", "game": 1}"#;

    #[test]
    fn a_damaged_request_is_answered_or_refused() {
        mangle::fuzz(&[MAZE, GAME, &GAME.replace("[1], ", "[], ")], 3000, |bytes| {
            let mut engine = Engine::default();
            let text = String::from_utf8_lossy(bytes);
            let replies = text.lines().map(|line| engine.reply(line));
            replies.filter(|reply| reply.get("error").is_some()).count() == 0
        });
    }
}
