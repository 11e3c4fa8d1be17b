//! Fixed edges and ends, as pinned edges of a cycle.

use crate::fragments::Fragments;
use crate::{Error, Problem};

impl Problem {
    /// The edges that every cycle must have, each once. Fails if no cycle can have them all.
    pub(crate) fn pins(&self, open: bool) -> Result<Vec<(usize, usize)>, Error> {
        let cities = self.cities();
        let named = self.fixed_edges.iter().flat_map(|&(from, to)| [from, to]);
        if let Some(city) = named.chain(self.start).chain(self.end).find(|&city| city >= cities) {
            return Err(Error::NoSuchCity(city));
        }
        if self.fixed_edges.iter().any(|(from, to)| from == to) {
            return Err(Error::Impossible("an edge joins a city to itself"));
        }
        if cities > 1 && self.start.is_some() && self.start == self.end {
            return Err(Error::Impossible("a path cannot end where it starts"));
        }

        let gap = cities;
        let mut pins = self.fixed_edges.clone();
        pins.extend(self.start.map(|start| (gap, start)));
        pins.extend(self.end.map(|end| (end, gap)));
        if self.is_symmetric() {
            pins.iter_mut().for_each(|pin| *pin = (pin.0.min(pin.1), pin.0.max(pin.1)));
        }
        pins.sort_unstable();
        pins.dedup();

        let mut fragments = Fragments::new(cities + usize::from(open), self.is_symmetric());
        match pins.iter().all(|&(from, to)| fragments.join(from, to)) {
            true => Ok(pins),
            false => Err(Error::Impossible("they branch, or close a loop too early")),
        }
    }
}
