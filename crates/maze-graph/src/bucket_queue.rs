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
    ring: [Bucket; BUCKETS],
    far: BinaryHeap<Reverse<FarEntry>>,
    arrivals: u32,
}

/// A list that can be written past its end, so that a conditional push needs no branch.
#[derive(Debug, Default)]
struct Bucket {
    slots: Vec<Cell>,
    len: usize,
}

impl Bucket {
    #[inline]
    fn push_if(&mut self, wanted: bool, cell: Cell) {
        let len = self.len;
        match self.slots.get_mut(len) {
            Some(slot) => *slot = cell,
            None => self.grow(cell),
        }
        self.len = len + usize::from(wanted);
    }

    #[cold]
    fn grow(&mut self, cell: Cell) {
        self.slots.push(cell);
    }

    #[inline]
    fn take(&mut self) -> &[Cell] {
        &self.slots[..std::mem::take(&mut self.len)]
    }
}

/// Distance, order of arrival and cell, packed so that one comparison orders two entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FarEntry(u128);

impl FarEntry {
    fn new(distance: u64, arrival: u32, cell: Cell) -> Self {
        Self(u128::from(distance) << 64 | u128::from(arrival) << 32 | cell.index() as u128)
    }

    fn distance(self) -> u64 {
        (self.0 >> 64) as u64
    }

    fn cell(self) -> Cell {
        Cell::new(self.0 as u32 as usize)
    }
}

impl BucketQueue {
    /// Queues a cell, if `wanted`, that is at most [`Exit::MAX_LIGHT`] beyond the current distance.
    #[inline]
    pub(crate) fn push_near_if(&mut self, wanted: bool, distance: u64, cell: Cell) {
        self.ring[distance as usize % BUCKETS].push_if(wanted, cell);
    }

    /// Queues a cell that is more than [`Exit::MAX_LIGHT`] beyond the current distance.
    pub(crate) fn push_far(&mut self, distance: u64, cell: Cell) {
        self.far.push(Reverse(FarEntry::new(distance, self.arrivals, cell)));
        self.arrivals += 1;
    }

    /// Replaces `batch` with the cells at the next distance after `current`, and returns that distance.
    #[inline]
    pub(crate) fn pop_batch(&mut self, current: u64, batch: &mut Vec<Cell>) -> Option<u64> {
        let near = (current + 1..current + BUCKETS as u64)
            .find(|&distance| self.ring[distance as usize % BUCKETS].len > 0);
        let far = self.far.peek().map(|entry| entry.0.distance());
        let distance = near.into_iter().chain(far).min()?;
        batch.clear();
        // Cells in the heap come first: they were queued from farther back, and so earlier.
        while let Some(&Reverse(entry)) = self.far.peek()
            && entry.distance() == distance
        {
            batch.push(entry.cell());
            self.far.pop();
        }
        batch.extend_from_slice(self.ring[distance as usize % BUCKETS].take());
        Some(distance)
    }

    /// Empties the queue, and shows each cell that was waiting.
    pub(crate) fn drain(&mut self, mut visit: impl FnMut(Cell)) {
        self.ring.iter_mut().flat_map(Bucket::take).for_each(|&cell| visit(cell));
        self.far.drain().for_each(|entry| visit(entry.0.cell()));
        self.arrivals = 0;
    }
}
