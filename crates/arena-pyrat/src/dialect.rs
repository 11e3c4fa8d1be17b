//! PyRat in the protocol for outside bots.

use bot_host::{Clocks, Dialect, Late, PythonModules};
use pyrat_rules::{Cell, Move, Player, PyRat, Rules, Tally, View};
use serde_json::{Value, json};

use crate::names::Names;

/// Each move under its name in the protocol.
pub const MOVES: [(&str, Move); 5] = [
    ("north", Move::North),
    ("east", Move::East),
    ("south", Move::South),
    ("west", Move::West),
    ("nothing", Move::Stay),
];

/// How one bot is told about its games.
pub(crate) struct PyRatDialect {
    pub(crate) rules: Rules,
    pub(crate) names: Names,
    /// Whether a legacy player's `postprocessing` is called.
    pub(crate) postprocessing: bool,
    /// The two times that `classic` tells a player, even when `--synchronous` lifts the limits.
    pub(crate) told_ms: Option<[u64; 2]>,
}

impl Dialect<PyRat> for PyRatDialect {
    fn board(&self, view: &View) -> Value {
        let board = view.state().board();
        let maze = view.maze();
        let passages = (0..maze.area()).map(|index| {
            let passages = maze.passages(Cell::new(index));
            passages.map(|passage| json!([passage.to.index(), passage.weight])).collect::<Value>()
        });
        let players = self.names.by_seat(board.teams(), view.seat());
        let players = players.iter().map(|(name, team)| json!({ "name": name, "team": team }));
        let mut described = json!({
            "rules": if board.rules() == Rules::Legacy { "legacy" } else { "current" },
            "width": maze.width(),
            "height": maze.height(),
            "max_turns": board.max_turns(),
            "seat": view.seat(),
        });
        // `json!` would copy these item by item.
        described["players"] = players.collect();
        described["cells"] = board.cell_order().iter().map(|cell| cell.index()).collect();
        described["passages"] = passages.collect();
        if self.names.are_chosen() {
            described["named"] = true.into();
        }
        if let Some(cell) = board.empty_start() {
            described["empty_seat"] = cell.index().into();
        }
        if self.postprocessing {
            described["postprocessing"] = true.into();
        }
        if let Some(times) = self.told_ms {
            described["told_ms"] = json!(times);
        }
        described
    }

    fn view(&self, view: &View) -> Value {
        position(view, player)
    }

    fn last_view(&self, view: &View) -> Value {
        position(view, |who| {
            let mut described = player(who);
            described["actions"] = actions(who.tally);
            described
        })
    }

    fn action(&self, _view: &View, answer: &Value) -> Result<Move, String> {
        let named = MOVES.iter().find(|(name, _)| answer == name).map(|&(_, chosen)| chosen);
        named.ok_or_else(|| {
            "expected an Action from a Python class; U, D, L or R from a legacy file; and north, \
             east, south, west or nothing from any other bot"
                .into()
        })
    }

    fn clocks(&self) -> Clocks {
        let preparation = if self.rules == Rules::Legacy { 2000 } else { 3000 };
        Clocks::from_millis(preparation, 100, Late::Played)
    }

    fn python(&self) -> Option<PythonModules> {
        Some(crate::python::MODULES)
    }

    /// The legacy game runs its players where it was started, and `classic` stands for it.
    fn runs_in_our_folder(&self) -> bool {
        self.told_ms.is_some()
    }
}

/// A player's turns, under the names and in the order of the current game's statistics.
pub(crate) fn actions(tally: Tally) -> Value {
    let [north, east, south, west] = tally.moved;
    json!({
        "nothing": tally.nothing, "north": north, "east": east, "south": south, "west": west,
        "mud": tally.mud, "error": tally.error, "miss": tally.late, "wall": tally.wall,
    })
}

fn position(view: &View, describe: impl Fn(&Player) -> Value) -> Value {
    Value::from_iter([
        ("turn", Value::from(view.state().turn())),
        ("players", view.state().players().iter().map(describe).collect()),
        ("cheese", view.cheese().map(Cell::index).collect()),
    ])
}

fn player(player: &Player) -> Value {
    // A legacy player's scores are integers until a piece is shared.
    let whole = player.score.fract() == 0.0;
    let mut described = json!({
        "cell": player.cell.index(),
        "destination": player.destination.index(),
        "wait": player.wait,
        "score": if whole { json!(player.score as u32) } else { json!(player.score) },
    });
    if player.in_mud() {
        described["origin"] = player.origin.index().into();
    }
    described
}
