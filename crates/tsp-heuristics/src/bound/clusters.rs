//! Steps that move whole clusters.
//!
//! A remote cluster needs penalties as large as its distance from the rest, but alike within it.
//! Steps of single nodes take very long to get there, so each cluster is also pushed as one.

use super::complete::Components;
use crate::tuned::Undirected;
use crate::weights::edges;

/// The nodes, and then the clusters that form as a spanning tree's edges are added, lightest first.
pub(super) struct Clusters {
    /// The cluster that each becomes a part of. The last has none.
    parents: Vec<usize>,
    /// How far each is pushed for one edge too many.
    strides: Vec<f64>,
}

impl Clusters {
    pub(super) fn new(graph: &Undirected, one_tree: &[(usize, usize)], cycle: &[usize]) -> Self {
        let nodes = graph.nodes();
        let weighed = one_tree[..nodes - 1].iter().map(|&(a, b)| (graph.weight(a, b), a, b));
        let mut tree: Vec<_> = weighed.collect();
        tree.sort_unstable();

        let count = 2 * nodes - 1;
        let mut components = Components::new(count);
        let mut parents = vec![0; count - 1];
        let mut strides = vec![0.0; count];
        let mut widths = vec![0.0; count];
        for (cluster, (weight, a, b)) in (nodes..).zip(tree) {
            widths[cluster] = weight as f64;
            for part in [components.root(a), components.root(b)] {
                components.join(part, cluster);
                parents[part] = cluster;
                strides[part] = (widths[cluster] - 1.5 * widths[part]).max(0.0);
            }
        }

        // The longest edges are those between clusters, and say nothing of the steps within one.
        let mut weights: Vec<i64> = edges(cycle).map(|(a, b)| graph.weight(a, b)).collect();
        weights.retain(|&weight| weight > 0);
        weights.sort_unstable();
        let usual = weights.get(weights.len() / 2).map_or(0.0, |&median| median as f64);
        strides[..nodes].iter_mut().for_each(|stride| *stride = (*stride + usual) / 2.0);
        Self { parents, strides }
    }

    /// Which way and how far each node's penalty should go, given its excess of edges.
    pub(super) fn pushes(&self, excess: &[i32]) -> Vec<f64> {
        let mut pushes: Vec<f64> = excess.iter().map(|&excess| f64::from(excess)).collect();
        pushes.resize(self.strides.len(), 0.0);
        for (part, &parent) in self.parents.iter().enumerate() {
            pushes[parent] += pushes[part];
        }
        for (part, &parent) in self.parents.iter().enumerate().rev() {
            // The cap keeps the hub of a star from being thrown far.
            pushes[part] = pushes[parent] + self.strides[part] * pushes[part].min(8.0);
        }
        pushes.truncate(excess.len());
        pushes
    }
}
