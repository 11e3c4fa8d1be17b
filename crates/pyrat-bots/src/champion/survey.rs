//! Drawing the atlas, in steps short enough to stop when the clock runs out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pyrat_rules::{Cell, View};

use super::atlas::{Atlas, FAR, Signpost, Spot};
use super::budget::Meter;
use super::network::features::link_pieces;
use super::pieces::{MAX_PIECES, Piece, Pieces, slot};

/// An atlas of only the nearest pieces still covers this many cells, so that it sees rivals come.
const FEWEST_CELLS: usize = 1024;
/// The distance at which a piece counts for half in the crowd around another.
const CROWD_RADIUS: f32 = 5.0;
const STEPS_BETWEEN_CLOCK_CHECKS: usize = 128;

/// An atlas, finished or not.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    atlas: Atlas,
    /// For each spot, the spots that lead to it and the turns that takes.
    entrances: Vec<Vec<(Spot, u32)>>,
    /// The number of pieces whose backward search has begun.
    begun: usize,
    /// A distance to the latest of them, from a spot, by way of its neighbour.
    frontier: BinaryHeap<Reverse<(u64, Spot, Spot)>>,
    finished: bool,
}

impl Survey {
    /// A finished atlas, however long it takes.
    pub(super) fn whole(view: &View) -> Atlas {
        let mut survey = Self { atlas: outline(view), ..Self::default() };
        while survey.step(view) {}
        survey.atlas
    }

    /// Starts again if the atlas no longer shows the player's surroundings, and says whether it did.
    pub(super) fn renew(&mut self, view: &View) -> bool {
        let atlas = &self.atlas;
        let worn_out = atlas.partial && atlas.left(view.state()).len() <= MAX_PIECES / 2;
        let stale = worn_out || atlas.spot(view.me().destination).is_none();
        if stale {
            *self = Self { atlas: outline(view), ..Self::default() };
        }
        stale
    }

    /// Works on the atlas, and gives it unless the clock runs out first.
    pub(super) fn finish(&mut self, view: &View, meter: &Meter) -> Option<&Atlas> {
        while !self.finished {
            if meter.is_late() {
                return None;
            }
            self.finished = (0..STEPS_BETWEEN_CLOCK_CHECKS).any(|_| !self.step(view));
        }
        Some(&self.atlas)
    }

    /// Does a little work, and says whether there is more.
    fn step(&mut self, view: &View) -> bool {
        if let Some(&cell) = self.atlas.cells.get(self.atlas.signposts.len()) {
            self.add_cell(view, cell);
        } else if let Some(Reverse((distance, spot, next))) = self.frontier.pop() {
            self.settle(distance, spot, next);
        } else if let Some(&home) = self.atlas.homes.get(self.begun) {
            self.begun += 1;
            self.frontier.push(Reverse((0, home, home)));
        } else {
            relate_pieces(&mut self.atlas);
            return false;
        }
        true
    }

    fn add_cell(&mut self, view: &View, cell: Cell) {
        let (atlas, maze) = (&mut self.atlas, view.maze());
        let spot = atlas.signposts.len() as Spot;
        let here = atlas.homes.iter().position(|&home| home == spot);
        let here = here.into_iter().map(|piece| piece as Piece).collect();
        if spot == 0 {
            atlas.signposts.reserve_exact(atlas.cells.len());
            self.entrances.resize(atlas.cells.len(), Vec::new());
        }
        atlas.signposts.push(Signpost { here, ..Signpost::BLANK });
        for passage in maze.passages(cell) {
            if let Some(to) = atlas.spot(passage.to) {
                self.entrances[usize::from(to)].push((spot, passage.weight));
            }
        }
    }

    /// One step of Dijkstra's algorithm, run backwards from the piece since passages may be one-way.
    fn settle(&mut self, distance: u64, spot: Spot, next: Spot) {
        let (atlas, piece) = (&mut self.atlas, (self.begun - 1) as Piece);
        if atlas.at(spot).reachable.contains(piece) {
            return;
        }
        let ahead = atlas.at(next);
        let first = ahead.here.iter().next().unwrap_or(ahead.first[slot(piece)]);
        let signpost = &mut atlas.signposts[usize::from(spot)];
        signpost.reachable = signpost.reachable.with(piece);
        signpost.distance[slot(piece)] = distance.min(FAR as u64 - 1) as i32;
        signpost.next[slot(piece)] = next;
        signpost.first[slot(piece)] = first;
        for &(from, weight) in &self.entrances[usize::from(spot)] {
            if !atlas.at(from).reachable.contains(piece) {
                self.frontier.push(Reverse((distance + u64::from(weight), from, spot)));
            }
        }
    }
}

/// Chooses the cells and the pieces: all of them if they fit, and otherwise the nearest.
fn outline(view: &View) -> Atlas {
    let (maze, state) = (view.maze(), view.state());
    let (mut cells, mut cheese) = (Vec::new(), Vec::new());
    if state.cheese_left() <= MAX_PIECES {
        cells.extend(maze.cells());
        cheese.extend(view.cheese());
    } else {
        maze.nearest(view.me().destination, |cell| {
            cells.push(cell);
            if state.has_cheese(cell) {
                cheese.push(cell);
            }
            cheese.len() > MAX_PIECES && cells.len() >= FEWEST_CELLS
        });
    }
    let mut spots = vec![Spot::MAX; maze.area()];
    for (spot, cell) in cells.iter().enumerate() {
        spots[cell.index()] = spot as Spot;
    }
    let homes = cheese.iter().take(MAX_PIECES).map(|cell| spots[cell.index()]).collect();
    Atlas { cells, spots, homes, partial: cheese.len() > MAX_PIECES, ..Atlas::default() }
}

fn relate_pieces(atlas: &mut Atlas) {
    let all: Pieces = (0..atlas.homes.len() as Piece).collect();
    let mut gaps = Vec::new();
    for piece in all.iter() {
        let (home, others) = (atlas.home(piece), all.without(piece));
        let neighbours: Vec<Piece> = atlas.by_distance(home, others).collect();
        let mut closeness = [0.0; MAX_PIECES];
        for other in others.iter() {
            let apart = atlas.distance(atlas.home(other), piece) as f32 / CROWD_RADIUS;
            closeness[slot(other)] = 1.0 / (1.0 + apart * apart);
        }
        gaps.extend(neighbours.first().map(|&nearest| atlas.distance(home, nearest) as f32));
        atlas.neighbours.push(neighbours);
        atlas.closeness.push(closeness);
    }
    atlas.spacing = (gaps.iter().sum::<f32>() / gaps.len().max(1) as f32).max(1.0);
    atlas.links = link_pieces(atlas).into();
}
