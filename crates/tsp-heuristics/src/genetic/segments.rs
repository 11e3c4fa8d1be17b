//! A child as pieces of its parent, so that its subtours are found without visiting every node.

use std::ops::Range;

use super::links::{Edge, Links};

/// A tour as a sequence.
pub(super) struct Order {
    nodes: Vec<u32>,
    positions: Vec<u32>,
}

impl Order {
    pub(super) fn new(cycle: &[usize]) -> Self {
        let mut positions = vec![0; cycle.len()];
        (0..).zip(cycle).for_each(|(position, &node)| positions[node] = position);
        Self { nodes: cycle.iter().map(|&node| node as u32).collect(), positions }
    }

    pub(super) fn nodes(&self) -> &[u32] {
        &self.nodes
    }

    #[inline]
    pub(super) fn position(&self, node: u32) -> usize {
        self.positions[node as usize] as usize
    }

    pub(super) fn to_cycle(&self) -> Vec<usize> {
        self.nodes.iter().map(|&node| node as usize).collect()
    }
}

/// A stretch of the parent that the child keeps whole.
struct Segment {
    positions: Range<usize>,
    subtour: usize,
    /// Whether the subtour runs through it against the parent's direction.
    reversed: bool,
}

/// The subtours of a child.
pub(super) struct Segments {
    /// In the order in which the subtours pass through them.
    list: Vec<Segment>,
    /// The number of nodes in each subtour, or the greatest number once it has been merged away.
    sizes: Vec<usize>,
    /// The first position of each segment, and the length of the tour.
    cuts: Vec<u32>,
    /// For the position at either end of a segment, the segment's place in `cuts`.
    cut_at: Vec<u32>,
    visited: Vec<bool>,
    moved: Vec<u32>,
}

impl Segments {
    pub(super) fn new(nodes: usize) -> Self {
        Self {
            list: Vec::new(),
            sizes: Vec::new(),
            cuts: Vec::new(),
            cut_at: vec![0; nodes],
            visited: Vec::new(),
            moved: Vec::new(),
        }
    }

    /// Finds the subtours of `child`, which has all the edges of `parent` but the `removed` ones.
    pub(super) fn trace(&mut self, parent: &Order, removed: &[Edge], child: &Links) {
        self.cut(parent, removed);
        self.list.clear();
        self.sizes.clear();
        for first in 0..self.visited.len() {
            if !self.visited[first] {
                self.follow(first, parent, child);
            }
        }
    }

    fn cut(&mut self, parent: &Order, removed: &[Edge]) {
        // The sequence is always cut at its ends, so no segment wraps around.
        self.cuts.clear();
        self.cuts.extend([0, parent.nodes.len() as u32]);
        for edge in removed {
            let [a, b] = edge.map(|node| parent.position(node));
            if a.abs_diff(b) == 1 {
                self.cuts.push(a.max(b) as u32);
            }
        }
        self.cuts.sort_unstable();
        for (index, pair) in (0..).zip(self.cuts.windows(2)) {
            self.cut_at[pair[0] as usize] = index;
            self.cut_at[pair[1] as usize - 1] = index;
        }
        self.visited.clear();
        self.visited.resize(self.cuts.len() - 1, false);
    }

    /// Goes once round the subtour of a segment, leaping from each segment's one end to its other.
    fn follow(&mut self, mut index: usize, parent: &Order, child: &Links) {
        let mut entry = self.cuts[index] as usize;
        let mut previous = child.of(parent.nodes[entry])[0];
        let mut size = 0;
        while !std::mem::replace(&mut self.visited[index], true) {
            let positions = self.cuts[index] as usize..self.cuts[index + 1] as usize;
            let reversed = entry != positions.start;
            let exit = positions.start + positions.end - 1 - entry;
            if exit != entry {
                previous = parent.nodes[if reversed { exit + 1 } else { exit - 1 }];
            }
            size += positions.len();
            self.list.push(Segment { positions, subtour: self.sizes.len(), reversed });
            entry = parent.position(child.onward(previous, parent.nodes[exit]));
            previous = parent.nodes[exit];
            index = self.cut_at[entry] as usize;
        }
        self.sizes.push(size);
    }

    /// The number of subtours that were traced.
    pub(super) fn subtours(&self) -> usize {
        self.sizes.len()
    }

    pub(super) fn smallest_subtour(&self) -> usize {
        (0..self.sizes.len()).min_by_key(|&subtour| self.sizes[subtour]).unwrap_or(0)
    }

    /// The parent's positions that make up a subtour.
    pub(super) fn of(&self, subtour: usize) -> impl Iterator<Item = Range<usize>> {
        let own = self.list.iter().filter(move |segment| segment.subtour == subtour);
        own.map(|segment| segment.positions.clone())
    }

    /// Counts `subtour` as a part of the one that holds `position`.
    pub(super) fn merge(&mut self, subtour: usize, position: usize) {
        let holder = self.list.iter().find(|segment| segment.positions.contains(&position));
        let into = holder.expect("the segments cover the tour").subtour;
        for segment in self.list.iter_mut().filter(|segment| segment.subtour == subtour) {
            segment.subtour = into;
        }
        self.sizes[into] += std::mem::replace(&mut self.sizes[subtour], usize::MAX);
    }

    /// Turns the parent into the child last traced, which must be one tour.
    pub(super) fn rearrange(&mut self, parent: &mut Order) {
        debug_assert_eq!(self.sizes.len(), 1);
        // The longest segment stays where it is, and the others line up after it.
        let longest = (0..self.list.len()).max_by_key(|&at| self.list[at].positions.len());
        self.list.rotate_left(longest.unwrap_or(0));
        let backwards = self.list[0].reversed;
        if backwards {
            self.list[1..].reverse();
        }
        self.moved.clear();
        for segment in &self.list[1..] {
            let nodes = &parent.nodes[segment.positions.clone()];
            match segment.reversed == backwards {
                true => self.moved.extend(nodes),
                false => self.moved.extend(nodes.iter().rev()),
            }
        }
        let start = self.list[0].positions.end;
        let (after, before) = self.moved.split_at(parent.nodes.len() - start);
        for (start, nodes) in [(start, after), (0, before)] {
            parent.nodes[start..][..nodes.len()].copy_from_slice(nodes);
            for (position, &node) in (start as u32..).zip(nodes) {
                parent.positions[node as usize] = position;
            }
        }
    }
}
