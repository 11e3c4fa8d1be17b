//! The 1-tree: a spanning tree of all nodes but the last, and two edges at that one.
//!
//! Every cycle is a 1-tree, so the lightest 1-tree is a lower bound. A penalty on each edge at a
//! node adds the same to every cycle but not to every 1-tree, so good penalties raise the bound
//! (Held and Karp, 1970).

use super::subproblem::{Rule, Subproblem};

/// Puts required edges before all others, and forbidden ones after.
const RULE_WEIGHT: i64 = 1 << 61;
/// Keeps penalties from outweighing a rule.
pub(super) const MAX_PENALTY: i64 = 1 << 58;

pub(super) struct OneTree {
    /// Each edge of the spanning tree as (new node, node already in it); then the last node's two.
    pub(super) edges: Vec<(usize, usize)>,
    pub(super) degrees: Vec<i64>,
    /// No cycle of the subproblem is lighter.
    pub(super) bound: i64,
}

impl OneTree {
    /// The lightest 1-tree that obeys the rules, by Prim's algorithm, if there is any.
    pub(super) fn lightest(matrix: &[i64], part: &Subproblem, penalties: &[i64]) -> Option<Self> {
        let nodes = part.nodes;
        let special = part.nodes - 1;
        let costs_from = |a: usize| {
            let weights = &matrix[a * nodes..][..nodes];
            let rules = part.rules_at(a);
            move |b: usize| weights[b] + penalties[a] + penalties[b] + rules[b] as i64 * RULE_WEIGHT
        };

        let mut edges = Vec::with_capacity(nodes);
        // Each node outside the tree, with its cheapest edge into it.
        let mut outside: Vec<_> = (1..special).map(|node| (node, i64::MAX, 0)).collect();
        let mut newest = 0;
        while !outside.is_empty() {
            let cost_to = costs_from(newest);
            let mut nearest = (i64::MAX, 0);
            for (index, (node, cost, parent)) in outside.iter_mut().enumerate() {
                let offer = cost_to(*node);
                (*cost, *parent) = if offer < *cost { (offer, newest) } else { (*cost, *parent) };
                nearest = if *cost < nearest.0 { (*cost, index) } else { nearest };
            }
            let (node, _, parent) = outside.swap_remove(nearest.1);
            edges.push((node, parent));
            newest = node;
        }
        let cost_to = costs_from(special);
        let first = (0..special).min_by_key(|&node| cost_to(node))?;
        let second =
            (0..special).filter(|&node| node != first).min_by_key(|&node| cost_to(node))?;
        edges.extend([(special, first), (special, second)]);

        let mut degrees = vec![0; nodes];
        let mut bound = 0;
        for &(a, b) in &edges {
            if part.rules_at(a)[b] == Rule::Forbidden {
                return None;
            }
            degrees[a] += 1;
            degrees[b] += 1;
            bound += i128::from(matrix[a * nodes + b]);
        }
        for (&penalty, &degree) in penalties.iter().zip(&degrees) {
            bound += i128::from(penalty) * i128::from(degree - 2);
        }
        let limit = i128::from(RULE_WEIGHT);
        Some(Self { edges, degrees, bound: bound.clamp(-limit, limit) as i64 })
    }

    pub(super) fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        let touching = self.edges.iter().filter(move |&&(a, b)| a == node || b == node);
        touching.map(move |&(a, b)| a + b - node)
    }

    /// Forbids the edges whose use would raise the bound by more than `room`. Such an edge would
    /// replace at best the dearest free edge on the tree's path between its ends.
    pub(super) fn forbid_dear_edges(
        &self,
        matrix: &[i64],
        part: &mut Subproblem,
        penalties: &[i64],
        room: i64,
    ) {
        let nodes = part.nodes;
        let cost = |a: usize, b: usize| matrix[a * nodes + b] + penalties[a] + penalties[b];
        let mut dearest = vec![-RULE_WEIGHT; nodes * nodes];
        let mut inside = vec![0];
        for &(node, parent) in &self.edges[..nodes - 2] {
            let own = if part.is_free(node, parent) { cost(node, parent) } else { -RULE_WEIGHT };
            for &other in &inside {
                let replaced = own.max(dearest[parent * nodes + other]);
                dearest[node * nodes + other] = replaced;
                dearest[other * nodes + node] = replaced;
                if cost(node, other) - replaced > room {
                    part.forbid(node, other);
                }
            }
            inside.push(node);
        }
    }
}
