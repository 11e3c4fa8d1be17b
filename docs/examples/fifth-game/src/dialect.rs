//! The game as JSON, for bots in other languages.

use bot_host::{Clocks, Dialect, Late};
use serde_json::{Value, json};

use crate::rules::{Rider, Trails, View, Way};

pub struct TrailsDialect;

impl Dialect<Trails> for TrailsDialect {
    fn board(&self, view: &View) -> Value {
        json!({ "size": view.state.size, "seat": view.seat })
    }

    fn view(&self, view: &View) -> Value {
        let rider = |rider: &Rider| json!({ "head": rider.head, "trail": rider.trail });
        json!({
            "riders": view.state.riders.iter().map(rider).collect::<Vec<_>>(),
            "safe": view.safe_moves().map(|(way, _)| way.name()).collect::<Vec<_>>(),
        })
    }

    fn action(&self, _view: &View, answer: &Value) -> Result<Way, String> {
        let way = Way::ALL.into_iter().find(|way| answer == way.name());
        way.ok_or_else(|| "expected north, east, south or west".to_owned())
    }

    fn clocks(&self) -> Clocks {
        Clocks::from_millis(3000, 1000, Late::Dropped)
    }
}
