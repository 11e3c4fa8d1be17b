//! A maze as a petgraph graph.
//!
//! A `&Maze` is a directed graph with a node for each cell that is not a hole, and an edge for each
//! way through a passage. Edges leave a cell in neighbour order. Nothing is copied or converted.
//!
//! ```
//! use maze_graph::petgraph::{algo, visit::EdgeRef};
//! use maze_graph::{Cell, Direction, Maze};
//!
//! let mut maze = Maze::new(3, 1)?;
//! maze.open(Cell::new(0), Direction::East, 4)?;
//!
//! let distances = algo::dijkstra(&maze, Cell::new(0), None, |edge| *edge.weight());
//! assert_eq!(distances[&Cell::new(1)], 4);
//! assert_eq!(algo::tarjan_scc(&maze).len(), 2);
//! # Ok::<(), maze_graph::MazeError>(())
//! ```
//!
//! Holes leave gaps in the node indices, as removed nodes do in a `StableGraph`, so the few
//! algorithms that need `NodeCompactIndexable` do not apply.

use std::iter::Map;

use petgraph::visit::{self, EdgeRef};
use petgraph::{Directed, Direction as Flow};

use crate::exits::Exits;
use crate::{Cell, Direction, Maze, Passage, Weight};

/// One way through a passage, as petgraph sees it. Read it through [`EdgeRef`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge<W> {
    from: Cell,
    passage: Passage<W>,
}

impl<W: Weight> EdgeRef for Edge<W> {
    type NodeId = Cell;
    type EdgeId = (Cell, Direction);
    type Weight = W;

    fn source(&self) -> Cell {
        self.from
    }

    fn target(&self) -> Cell {
        self.passage.to
    }

    fn weight(&self) -> &W {
        &self.passage.weight
    }

    fn id(&self) -> (Cell, Direction) {
        (self.from, self.passage.direction)
    }
}

/// The edges that leave a cell.
#[derive(Clone, Debug)]
pub struct Edges<'a, W> {
    maze: &'a Maze<W>,
    from: Cell,
    exits: Exits,
}

impl<W: Weight> Iterator for Edges<'_, W> {
    type Item = Edge<W>;

    #[inline]
    fn next(&mut self) -> Option<Edge<W>> {
        let passage = self.maze.unpack(self.from, self.exits.next()?);
        Some(Edge { from: self.from, passage })
    }
}

/// The cells that one of petgraph's traversals has visited.
#[derive(Clone, Debug, Default)]
pub struct Visited(Vec<bool>);

impl visit::VisitMap<Cell> for Visited {
    fn visit(&mut self, cell: Cell) -> bool {
        self.0.get_mut(cell.index()).is_some_and(|seen| !std::mem::replace(seen, true))
    }

    fn is_visited(&self, cell: &Cell) -> bool {
        self.0.get(cell.index()) == Some(&true)
    }

    fn unvisit(&mut self, cell: Cell) -> bool {
        self.0.get_mut(cell.index()).is_some_and(std::mem::take)
    }
}

type Boxed<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

impl<W: Weight> visit::GraphBase for Maze<W> {
    type NodeId = Cell;
    type EdgeId = (Cell, Direction);
}

impl<W: Weight> visit::GraphProp for Maze<W> {
    type EdgeType = Directed;
}

impl<W: Weight> visit::Data for Maze<W> {
    type NodeWeight = ();
    type EdgeWeight = W;
}

impl<W: Weight> visit::NodeCount for Maze<W> {
    fn node_count(&self) -> usize {
        self.cells().count()
    }
}

impl<W: Weight> visit::EdgeCount for Maze<W> {
    fn edge_count(&self) -> usize {
        self.exits.iter().map(Exits::len).sum()
    }
}

impl<W: Weight> visit::NodeIndexable for Maze<W> {
    fn node_bound(&self) -> usize {
        self.area()
    }

    fn to_index(&self, cell: Cell) -> usize {
        cell.index()
    }

    fn from_index(&self, index: usize) -> Cell {
        Cell::new(index)
    }
}

impl<W: Weight> visit::Visitable for Maze<W> {
    type Map = Visited;

    fn visit_map(&self) -> Visited {
        Visited(vec![false; self.area()])
    }

    fn reset_map(&self, map: &mut Visited) {
        map.0.clear();
        map.0.resize(self.area(), false);
    }
}

impl<'a, W: Weight> visit::IntoNodeIdentifiers for &'a Maze<W> {
    type NodeIdentifiers = Boxed<'a, Cell>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        Box::new(self.cells())
    }
}

impl<'a, W: Weight> visit::IntoNodeReferences for &'a Maze<W> {
    type NodeRef = (Cell, ());
    type NodeReferences = Boxed<'a, (Cell, ())>;

    fn node_references(self) -> Self::NodeReferences {
        Box::new(self.cells().map(|cell| (cell, ())))
    }
}

impl<'a, W: Weight> visit::IntoEdgeReferences for &'a Maze<W> {
    type EdgeRef = Edge<W>;
    type EdgeReferences = Boxed<'a, Edge<W>>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.cells().flat_map(move |cell| visit::IntoEdges::edges(self, cell)))
    }
}

impl<'a, W: Weight> visit::IntoEdges for &'a Maze<W> {
    type Edges = Edges<'a, W>;

    fn edges(self, from: Cell) -> Self::Edges {
        Edges { maze: self, from, exits: self.exits_of(from) }
    }
}

impl<'a, W: Weight> visit::IntoNeighbors for &'a Maze<W> {
    type Neighbors = Map<Edges<'a, W>, fn(Edge<W>) -> Cell>;

    fn neighbors(self, cell: Cell) -> Self::Neighbors {
        visit::IntoEdges::edges(self, cell).map(|edge| edge.target())
    }
}

impl<'a, W: Weight> visit::IntoEdgesDirected for &'a Maze<W> {
    type EdgesDirected = Boxed<'a, Edge<W>>;

    fn edges_directed(self, cell: Cell, flow: Flow) -> Self::EdgesDirected {
        match flow {
            Flow::Outgoing => Box::new(visit::IntoEdges::edges(self, cell)),
            Flow::Incoming => Box::new(Direction::ALL.into_iter().filter_map(move |direction| {
                let from = self.facing(cell, direction)?;
                Some(Edge { from, passage: self.passage(from, direction.opposite())? })
            })),
        }
    }
}

impl<'a, W: Weight> visit::IntoNeighborsDirected for &'a Maze<W> {
    type NeighborsDirected = Boxed<'a, Cell>;

    fn neighbors_directed(self, cell: Cell, flow: Flow) -> Self::NeighborsDirected {
        let edges = visit::IntoEdgesDirected::edges_directed(self, cell, flow);
        Box::new(edges.map(move |edge| match flow {
            Flow::Outgoing => edge.target(),
            Flow::Incoming => edge.source(),
        }))
    }
}
