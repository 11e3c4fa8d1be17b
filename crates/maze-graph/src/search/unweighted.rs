//! Traversals that count edges and ignore their weights.

use std::collections::VecDeque;
use std::hash::Hash;

use petgraph::visit::IntoNeighbors;

use super::SearchTree;

/// Visits every reachable node, fewest edges first. Distances count edges.
pub fn breadth_first<G>(graph: G, source: G::NodeId) -> SearchTree<G::NodeId, u64>
where
    G: IntoNeighbors<NodeId: Eq + Hash>,
{
    let mut tree = SearchTree::new();
    tree.visit(source, 0, None);
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((node, depth)) = queue.pop_front() {
        for neighbour in graph.neighbors(node) {
            if !tree.contains(neighbour) {
                tree.visit(neighbour, depth + 1, Some(node));
                queue.push_back((neighbour, depth + 1));
            }
        }
    }
    tree
}

/// Visits every reachable node, always going on to the first unvisited neighbour.
///
/// The order is that of the recursive algorithm, but a long corridor cannot overflow the stack.
/// Distances count the edges of the tree's routes, which are seldom the shortest.
pub fn depth_first<G>(graph: G, source: G::NodeId) -> SearchTree<G::NodeId, u64>
where
    G: IntoNeighbors<NodeId: Eq + Hash>,
{
    let mut tree = SearchTree::new();
    tree.visit(source, 0, None);
    let mut stack = vec![(source, graph.neighbors(source))];
    while let Some((node, untried)) = stack.last_mut() {
        let node = *node;
        if let Some(neighbour) = untried.find(|&neighbour| !tree.contains(neighbour)) {
            tree.visit(neighbour, stack.len() as u64, Some(node));
            stack.push((neighbour, graph.neighbors(neighbour)));
        } else {
            stack.pop();
        }
    }
    tree
}
