//! The legacy flags as a front end, so that the ordinary roster finds and loads their players.

use std::sync::Arc;

use arena_cli::{BotKind, Error, FrontEnd, NewControls, Seating, SharedDialect};
use bot_host::{Clocks, Dialect, PythonModules};
use pyrat_rules::{Move, PyRat, Rules, View};
use serde_json::{Value, json};

use super::Flags;
use crate::dialect::PyRatDialect;
use crate::names::Names;

impl FrontEnd for Flags {
    type Game = PyRat;

    const CONTROLS: Option<NewControls<PyRat>> = Some(|_| Box::new(crate::controls::Steering));

    fn bots() -> Vec<BotKind<PyRat>> {
        crate::bots::all()
    }

    /// Always for two, since an absent player has a start too.
    fn game(&self, _bots: usize) -> Result<PyRat, Error> {
        PyRat::new(self.setup()?).map_err(Error::input)
    }

    fn dialect(&self, _: &PyRat, _: Seating) -> Result<Option<SharedDialect<PyRat>>, Error> {
        let mut usual = PyRatDialect::new(Rules::Legacy, Names::default());
        usual.postprocessing = self.postprocessing;
        Ok(Some(Arc::new(ClassicDialect {
            usual,
            told_ms: [self.preparation_time, self.turn_time],
        })))
    }
}

struct ClassicDialect {
    usual: PyRatDialect,
    /// The times that a player is told, even when `--synchronous` lifts the limits.
    told_ms: [u64; 2],
}

impl Dialect<PyRat> for ClassicDialect {
    fn board(&self, view: &View) -> Value {
        let mut board = self.usual.board(view);
        board["told_ms"] = json!(self.told_ms);
        if let Some(cell) = view.state().board().empty_start() {
            board["empty_seat"] = cell.index().into();
        }
        board
    }

    fn view(&self, view: &View) -> Value {
        self.usual.view(view)
    }

    fn last_view(&self, view: &View) -> Value {
        self.usual.last_view(view)
    }

    fn action(&self, view: &View, answer: &Value) -> Result<Move, String> {
        self.usual.action(view, answer)
    }

    fn clocks(&self) -> Clocks {
        self.usual.clocks()
    }

    fn python(&self) -> Option<PythonModules> {
        self.usual.python()
    }
}
