//! The fast structures against slow, obvious ones.

use std::collections::BTreeSet;
use std::sync::Mutex;

use rand::seq::{SliceRandom, index};
use rand::{RngExt, SeedableRng};

use super::change_log::LogReader;
use super::cycle::{Cycle, Penalised};
use super::exchange::Exchange;
use super::search::Search;
use super::{alpha, kick};
use crate::run::Rng;
use crate::tuned::one_tree::OneTrees;
use crate::tuned::{Neighbours, Undirected};
use crate::weights::edges;
use crate::{Problem, Rounding};

fn scattered(cities: usize, rng: &mut Rng) -> Undirected {
    let points = (0..cities).map(|_| [rng.random(), rng.random()]).collect();
    Undirected::new(&Problem::from_points(points, Rounding::Exact).unwrap())
}

fn edge_set(edges: impl Iterator<Item = (usize, usize)>) -> BTreeSet<(usize, usize)> {
    edges.map(|(a, b)| (a.min(b), a.max(b))).collect()
}

/// The edges that Kruskal's algorithm takes from a sorted list.
fn spanning(nodes: usize, edges: impl Iterator<Item = (usize, usize)>) -> Vec<(usize, usize)> {
    let mut labels: Vec<usize> = (0..nodes).collect();
    let mut joins = |&(a, b): &(usize, usize)| {
        let (a, b) = (labels[a], labels[b]);
        labels.iter_mut().filter(|label| **label == a).for_each(|label| *label = b);
        a != b
    };
    edges.filter(&mut joins).collect()
}

#[test]
fn exchanges_do_what_editing_the_edges_does() {
    let mut rng = Rng::seed_from_u64(1);
    // The largest keeps its changes in a permutation for a while before it rewrites the array.
    for (nodes, trials) in [(6, 500), (40, 500), (9000, 40)] {
        let graph = scattered(nodes, &mut rng);
        let mut kept: Vec<usize> = (0..nodes).collect();
        let mut cycle = Cycle::new(Penalised { graph: &graph, penalties: &[7; 9000] }, &kept);
        for _ in 0..trials {
            let before = cycle.order.to_vec();
            let mut exchange = Exchange::new();
            let count = rng.random_range(2..=5);
            let mut expected = edge_set(edges(&before));
            for (edge, at) in index::sample(&mut rng, nodes, count).into_iter().enumerate() {
                let mut ends = [before[at], before[(at + 1) % nodes]];
                expected.remove(&(ends[0].min(ends[1]), ends[0].max(ends[1])));
                ends.shuffle(&mut rng);
                exchange.set_last(edge, ends[0] as u32, ends[1] as u32);
            }
            let ends: Vec<usize> = exchange.ends().iter().map(|&end| end as usize).collect();
            expected.extend(edge_set(edges(&ends).skip(1).step_by(2)));

            let connected = if nodes < 100 {
                spanning(nodes, expected.iter().copied()).len() == nodes - 1
            } else {
                exchange.connects(&cycle.order, exchange.sequential())
            };
            assert_eq!(exchange.connects(&cycle.order, exchange.sequential()), connected);
            if connected {
                cycle.exchange(&exchange, exchange.sequential());
                let after = cycle.order.to_vec();
                assert_eq!(edge_set(edges(&after)), expected);
                assert_eq!(cycle.weight(), graph.cycle_weight(&after));
            }
            match rng.random_range(0..4) {
                0 => {
                    cycle.discard();
                    assert_eq!(cycle.order.to_vec(), kept);
                }
                1 => {}
                _ => {
                    kept = cycle.order.to_vec();
                    cycle.keep();
                    assert_eq!(cycle.order.to_vec(), kept);
                }
            }
        }
    }
}

#[test]
fn sparse_one_trees_and_alphas_match_the_complete_graph() {
    let mut rng = Rng::seed_from_u64(2);
    for nodes in [12, 30, 60] {
        let graph = scattered(nodes, &mut rng);
        let weight = |&(a, b): &(usize, usize)| graph.weight(a, b);
        let mut inner: Vec<_> = (0..nodes - 1).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
        inner.sort_by_key(weight);
        let tree_with = |forced: Option<(usize, usize)>| -> i64 {
            spanning(nodes, forced.into_iter().chain(inner.iter().copied()))
                .iter()
                .map(weight)
                .sum()
        };

        let neighbours = Neighbours::new(&graph, 12);
        let zeros = vec![0; nodes];
        let cycle: Vec<usize> = (0..nodes).collect();
        let mut trees = OneTrees::new(&graph, &neighbours, &cycle);
        let found: i64 = trees.lightest(&zeros).take(nodes - 2).map(|edge| edge.weight).sum();
        assert_eq!(found, tree_with(None));

        let ranked = alpha::candidates(&graph, &neighbours, &mut trees, &zeros, 4);
        for node in 0..nodes - 1 {
            let others =
                neighbours.of(node).iter().filter(|other| other.node as usize != nodes - 1);
            let mut others: Vec<_> = others.collect();
            others.sort_by_cached_key(|other| tree_with(Some((node, other.node as usize))));
            assert!(others[..3].iter().all(|other| ranked.of(node).contains(other)));
        }
    }
}

#[test]
fn neighbours_lead_out_of_clusters() {
    let mut rng = Rng::seed_from_u64(3);
    let mut near = |centre: usize| 1000.0 * centre as f64 + rng.random::<f64>();
    let points = (0..400).map(|city| [near(city % 2), near(city / 2 % 2)]).collect();
    let graph = Undirected::new(&Problem::from_points(points, Rounding::Exact).unwrap());
    let neighbours = Neighbours::new(&graph, 5);
    assert_eq!(spanning(400, neighbours.edges().map(|(a, b)| (a, b.node as usize))).len(), 399);
}

#[test]
fn copies_that_share_their_changes_stay_equal() {
    let mut rng = Rng::seed_from_u64(4);
    let graph = scattered(500, &mut rng);
    let (neighbours, start): (_, Vec<usize>) = (Neighbours::new(&graph, 5), (0..500).collect());
    let (penalised, changes) =
        (Penalised { graph: &graph, penalties: &[0; 500] }, Mutex::default());
    let mut workers = [(); 2].map(|()| {
        (Search::new(Cycle::new(penalised, &start), &neighbours, 1), LogReader::new(&changes))
    });
    for _ in 0..500 {
        for (search, log_reader) in &mut workers {
            kick::double_bridge(search, &neighbours, &mut rng);
            search.repair();
            log_reader.synchronise(&mut search.cycle);
        }
    }
    let [first, second] = workers.map(|(mut search, mut log_reader)| {
        log_reader.synchronise(&mut search.cycle);
        search.cycle.order.to_vec()
    });
    assert_eq!(first, second);
    assert!(graph.cycle_weight(&first) < graph.cycle_weight(&start) / 10 * 9);
}
