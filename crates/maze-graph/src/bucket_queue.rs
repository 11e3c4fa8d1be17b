//! A priority queue for Dijkstra's algorithm that does not sort light weights.
//!
//! After R. Dial, "Algorithm 360: shortest-path forest with topological ordering", 1969.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Cell;
use crate::exits::Exit;

const BUCKETS: usize = Exit::MAX_LIGHT as usize + 1;

/// Cells by distance, first in first out among equals.
///
/// A cell just past a light passage waits in a ring of buckets, one for each of the next few
/// distances. A cell past a heavy passage waits in a heap, so large weights cost no empty buckets.
#[derive(Debug, Default)]
pub(crate) struct BucketQueue {
    ring: [Vec<Cell>; BUCKETS],
    /// Distance, order of arrival, cell.
    far: BinaryHeap<Reverse<(u64, u32, Cell)>>,
    arrivals: u32,
}

impl BucketQueue {
    /// Queues a cell that is at most [`Exit::MAX_LIGHT`] beyond the current distance.
    #[inline]
    pub(crate) fn push_near(&mut self, distance: u64, cell: Cell) {
        self.ring[distance as usize % BUCKETS].push(cell);
    }

    /// Queues a cell that is more than [`Exit::MAX_LIGHT`] beyond the current distance.
    #[inline]
    pub(crate) fn push_far(&mut self, distance: u64, cell: Cell) {
        self.far.push(Reverse((distance, self.arrivals, cell)));
        self.arrivals += 1;
    }

    /// Replaces `batch` with the cells at the next distance after `current`, and returns it.
    #[inline]
    pub(crate) fn pop_batch(&mut self, current: u64, batch: &mut Vec<Cell>) -> Option<u64> {
        let near = (current + 1..current + BUCKETS as u64)
            .find(|&distance| !self.ring[distance as usize % BUCKETS].is_empty());
        let far = self.far.peek().map(|entry| entry.0.0);
        let distance = near.into_iter().chain(far).min()?;
        batch.clear();
        while let Some(&Reverse((at, _, cell))) = self.far.peek()
            && at == distance
        {
            batch.push(cell);
            self.far.pop();
        }
        batch.append(&mut self.ring[distance as usize % BUCKETS]);
        Some(distance)
    }

    /// Empties the queue, and shows each cell that was waiting.
    pub(crate) fn drain(&mut self, mut visit: impl FnMut(Cell)) {
        self.ring.iter_mut().flat_map(|bucket| bucket.drain(..)).for_each(&mut visit);
        self.far.drain().for_each(|Reverse((_, _, cell))| visit(cell));
        self.arrivals = 0;
    }
}
