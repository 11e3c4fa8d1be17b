//! The way from every cell to every piece, in tables small enough for the processor's cache.

use std::sync::Arc;

use multiversion::multiversion;
use pyrat_rules::{Cell, Move, State, View};

use super::network::features::Links;
use super::pieces::{MAX_PIECES, PerPiece, Piece, Pieces, slot};

/// A cell, by its place in the atlas.
pub(super) type Spot = u16;

/// The distance where there is no route. Real distances are capped just below it.
pub(super) const FAR: i32 = 1 << 23;

/// What one cell knows about each piece.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Signpost {
    pub(super) distance: PerPiece<i32>,
    /// The next cell on a shortest route.
    pub(super) next: PerPiece<Spot>,
    /// The first piece that the route comes to, eaten or not.
    pub(super) first: PerPiece<Piece>,
    pub(super) reachable: Pieces,
    /// The piece that began on this cell, if any.
    pub(super) here: Pieces,
}

impl Signpost {
    pub(super) const BLANK: Self = Self {
        distance: [FAR; MAX_PIECES],
        next: [0; MAX_PIECES],
        first: [0; MAX_PIECES],
        reachable: Pieces::NONE,
        here: Pieces::NONE,
    };

    /// The nearest piece of `among`, for callers that have already chosen their vector instructions.
    #[inline(always)]
    pub(super) fn nearest(&self, among: Pieces) -> Option<Piece> {
        among.and(self.reachable).cheapest(|piece| self.distance[piece] as f32)
    }
}

/// Up to 64 pieces, and the part of the maze around them.
#[derive(Clone, Debug)]
pub(super) struct Atlas {
    /// By spot.
    pub(super) cells: Vec<Cell>,
    /// By cell; `Spot::MAX` for one that is left out.
    pub(super) spots: Vec<Spot>,
    /// By piece.
    pub(super) homes: Vec<Spot>,
    /// By spot.
    pub(super) signposts: Vec<Signpost>,
    /// For each piece, the others that it leads to, nearest first.
    pub(super) neighbours: Vec<Vec<Piece>>,
    /// For each piece, how much it adds to the crowd around each other one.
    pub(super) closeness: Vec<PerPiece<f32>>,
    /// By piece.
    pub(super) links: Arc<PerPiece<Links>>,
    /// The usual distance from a piece to the nearest other.
    pub(super) spacing: f32,
    /// Whether some cheese did not fit.
    pub(super) partial: bool,
}

impl Default for Atlas {
    fn default() -> Self {
        Self {
            cells: Vec::new(),
            spots: Vec::new(),
            homes: Vec::new(),
            signposts: Vec::new(),
            neighbours: Vec::new(),
            closeness: Vec::new(),
            links: Arc::new([[[0.0; MAX_PIECES]; 2]; MAX_PIECES]),
            spacing: 1.0,
            partial: false,
        }
    }
}

impl Atlas {
    pub(super) fn spot(&self, cell: Cell) -> Option<Spot> {
        self.spots.get(cell.index()).copied().filter(|&spot| spot != Spot::MAX)
    }

    #[inline(always)]
    pub(super) fn at(&self, spot: Spot) -> &Signpost {
        &self.signposts[usize::from(spot)]
    }

    #[inline(always)]
    pub(super) fn home(&self, piece: Piece) -> Spot {
        self.homes[usize::from(piece)]
    }

    #[inline(always)]
    pub(super) fn distance(&self, from: Spot, to: Piece) -> i32 {
        self.at(from).distance[slot(to)]
    }

    /// The pieces that have not been eaten.
    pub(super) fn left(&self, state: &State) -> Pieces {
        let pieces = 0..self.homes.len() as Piece;
        pieces.filter(|&piece| state.has_cheese(self.cell(self.home(piece)))).collect()
    }

    #[inline]
    pub(super) fn nearest(&self, from: Spot, among: Pieces) -> Option<Piece> {
        nearest(self.at(from), among)
    }

    /// The pieces of `among` that can be reached, nearest first.
    pub(super) fn by_distance(&self, from: Spot, mut among: Pieces) -> impl Iterator<Item = Piece> {
        std::iter::from_fn(move || {
            self.nearest(from, among).inspect(|&piece| among = among.without(piece))
        })
    }

    /// The moves from one spot through each piece of `order` in turn, as far as there is a route.
    pub(super) fn moves(&self, view: &View, mut from: Spot, order: &[Piece]) -> Vec<Move> {
        let mut moves = Vec::new();
        for &piece in order {
            while from != self.home(piece) && self.at(from).reachable.contains(piece) {
                let next = self.at(from).next[slot(piece)];
                moves.push(view.move_between(self.cell(from), self.cell(next)));
                from = next;
            }
        }
        moves
    }

    fn cell(&self, spot: Spot) -> Cell {
        self.cells[usize::from(spot)]
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512dq+avx512vl", "x86_64+avx2"))]
fn nearest(from: &Signpost, among: Pieces) -> Option<Piece> {
    from.nearest(among)
}
