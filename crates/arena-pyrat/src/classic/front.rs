//! The legacy flags as a front end, so that the ordinary roster finds and loads their players.

use std::sync::Arc;

use arena_cli::{BotKind, Error, FrontEnd, NewControls, Seating, SharedDialect};
use pyrat_rules::{PyRat, Rules};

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
        Ok(Some(Arc::new(PyRatDialect {
            rules: Rules::Legacy,
            names: Names::default(),
            postprocessing: self.postprocessing,
            told_ms: Some([self.preparation_time, self.turn_time]),
        })))
    }
}
