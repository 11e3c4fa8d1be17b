//! The one kind of problem that the solvers know: the lightest cycle through all nodes.
//!
//! - An open path is a cycle through one more node, the *gap*, which is at no distance from
//!   anywhere. Cutting the cycle there gives the path.
//! - A fixed edge is *pinned*: it gets such a discount that no good cycle goes without it. A fixed
//!   start or end is an edge pinned to the gap.
//! - Distances are scaled to whole numbers. Sums are then exact, so rounding errors cannot make a
//!   search go round in circles.

use std::sync::Arc;

use crate::distances::Distances;

/// No sum of a cycle's weights comes near this, which leaves room to add and subtract cycles.
const HEAVIEST_CYCLE: f64 = (1_u64 << 57) as f64;

/// The weights of the edges between nodes. Copies share the distances.
#[derive(Clone)]
pub(crate) struct Weights {
    distances: Arc<Distances>,
    cities: usize,
    open: bool,
    symmetric: bool,
    longest: f64,
    /// A power of two, so whole distances stay exact.
    scale: f64,
    discount: i64,
    /// The nodes that each node is pinned to; empty if none is. Asymmetric pins go one way.
    pins: Arc<[[Option<u32>; 2]]>,
}

impl Weights {
    pub(crate) fn closed(distances: Distances) -> Self {
        let unscaled = Self {
            cities: distances.cities(),
            open: false,
            symmetric: distances.are_symmetric(),
            longest: distances.longest(),
            scale: 1.0,
            discount: 0,
            pins: Arc::new([]),
            distances: Arc::new(distances),
        };
        unscaled.shaped(false, &[])
    }

    /// The same distances, with or without a gap, and with these pins, at most two to a node.
    pub(crate) fn shaped(&self, open: bool, pinned: &[(usize, usize)]) -> Self {
        let nodes = self.cities + usize::from(open);
        let mut pins = vec![[None; 2]; if pinned.is_empty() { 0 } else { nodes }];
        let mut pin = |from: usize, to: usize| pins[from] = [Some(to as u32), pins[from][0]];
        for &(from, to) in pinned {
            pin(from, to);
            if self.symmetric {
                pin(to, from);
            }
        }
        let longest_cycle = (self.longest * nodes.max(1) as f64).max(1e-200);
        let room = HEAVIEST_CYCLE / (longest_cycle * (1 + 2 * pinned.len()) as f64);
        let scale = f64::from_bits(room.to_bits() >> 52 << 52);
        let discount = 2 * (longest_cycle * scale) as i64;
        Self { open, scale, discount, pins: pins.into(), ..self.clone() }
    }

    /// The same problem with city `order[i]` renamed `i`, if the cities are points in the plane.
    pub(crate) fn reordered(&self, order: &[usize]) -> Option<Self> {
        let Distances::Plane { points, rounding } = &*self.distances else { return None };
        let points = order.iter().map(|&city| points[city]).collect();
        let distances = Arc::new(Distances::Plane { points, rounding: *rounding });
        (!self.has_pins()).then(|| Self { distances, ..self.clone() })
    }

    /// The cities, and the gap if there is one.
    #[inline]
    pub(crate) fn nodes(&self) -> usize {
        self.cities + usize::from(self.open)
    }

    /// The node that closes an open path. It is the last one.
    pub(crate) fn gap(&self) -> Option<usize> {
        self.open.then_some(self.cities)
    }

    pub(crate) fn is_symmetric(&self) -> bool {
        self.symmetric
    }

    /// The weight of an edge. A pinned one is negative.
    #[inline]
    pub(crate) fn between(&self, from: usize, to: usize) -> i64 {
        self.undiscounted(from, to) - if self.is_pinned(from, to) { self.discount } else { 0 }
    }

    /// The scaled distance alone, for solvers that keep the pins by themselves.
    #[inline(always)]
    pub(crate) fn undiscounted(&self, from: usize, to: usize) -> i64 {
        if from.max(to) == self.cities {
            return 0;
        }
        let distance = self.distances.between(from, to);
        // A closure may break its promise to be a metric, and must not overflow the sums.
        let distance = if distance < self.longest { distance } else { self.longest };
        ((distance * self.scale) as i64).max(0)
    }

    pub(crate) fn has_pins(&self) -> bool {
        !self.pins.is_empty()
    }

    #[inline]
    pub(crate) fn is_pinned(&self, from: usize, to: usize) -> bool {
        self.pins.get(from).is_some_and(|pins| pins.contains(&Some(to as u32)))
    }

    /// The nodes `to` for which `is_pinned(from, to)`.
    pub(crate) fn pinned_to(&self, from: usize) -> impl Iterator<Item = usize> {
        self.pins.get(from).into_iter().flatten().flatten().map(|&to| to as usize)
    }

    /// The weight of a cycle, discounts included.
    pub(crate) fn cycle(&self, cycle: &[usize]) -> i64 {
        edges(cycle).map(|(from, to)| self.between(from, to)).sum()
    }

    /// A weight or a change of weight, without discounts, in the user's units.
    pub(crate) fn to_distance(&self, weight: i64) -> f64 {
        weight as f64 / self.scale
    }

    pub(crate) fn distances(&self) -> &Distances {
        &self.distances
    }
}

/// The edges of a cycle, the closing one last.
pub(crate) fn edges(cycle: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1))
}
