//! Chained Lin-Kernighan: kick the cycle, repair it, and keep the result unless it is worse.

use rand::RngExt;

use super::cycle::{Cycle, Penalised};
use super::search::{Effort, Search};
use super::{Neighbours, Undirected, alpha, ascent, greedy_edge, kick, knob};
use crate::run::Watch;
use crate::{Problem, Run, Solution, Stop};

/// Chained Lin-Kernighan.
pub fn lin_kernighan(problem: &Problem, run: &Run) -> Solution {
    let run = &if run.time.is_none() && run.work.is_none() { run.work(problem.cities() as u64) } else { *run };
    let watch = run.start();
    let graph = Undirected::new(problem);
    let neighbours = Neighbours::new(&graph, knob("NEAR", 6.0) as usize);
    let v = knob("V", 0.0) > 0.0;
    let t = |what: &str, w: i64| if v { eprintln!("{what} {:?} {}", run.time.unwrap() - watch.time_left().unwrap(), graph.to_distance(w)) };
    t("neighbours", 0);
    let start = greedy_edge::greedy_cycle(&graph, &neighbours, |weight| weight);
    if graph.nodes() < 5 { return watch.finish(graph.tour_of(problem, start), Stop::Converged); }
    t("greedy", graph.cycle_weight(&start));
    let penalties = ascent::penalties(&graph, &neighbours, &start, knob("ROUNDS", 100.0) as usize, &watch);
    t("ascent", 0);
    let candidates = alpha::candidates(&graph, &neighbours, &start, &penalties, knob("CAND", 5.0) as usize);
    t("alpha", 0);
    let cycle = Cycle::new(Penalised { graph: &graph, penalties: &penalties }, &start);
    let mut search = Search::new(cycle, &candidates, Effort { step_edges: knob("K0", 5.0) as usize, steps: knob("STEPS0", 10.0) as usize });
    let _ = search.descend(&watch);
    t("descent", search.cycle.weight());
    search.effort = Effort { step_edges: knob("K", 5.0) as usize, steps: knob("STEPS", 10.0) as usize };
    let mut rng = watch.rng(0);
    let walk = knob("WALK", 50.0) as usize;
    let multi = knob("MULTI", 1.0) as usize;
    let heat = knob("HEAT", 0.0) * search.cycle.weight() as f64 / graph.nodes() as f64;
    let mut kicks = 0;
    let mut best = search.cycle.weight();
    let stop = loop {
        if let Err(stop) = watch.spend(1) { break stop; }
        let origin = rng.random_range(0..graph.nodes() as u32);
        for _ in 0..multi { kick::double_bridge(&mut search, &neighbours, origin, walk, &mut rng); }
        search.repair();
        let left = watch.time_left().unwrap_or_default().as_secs_f64() / run.time.map_or(1.0, |t| t.as_secs_f64());
        let slack = (heat * left * -rng.random::<f64>().ln()) as i64;
        if search.cycle.weight() <= search.cycle.kept_weight() + slack && search.cycle.weight() != search.cycle.kept_weight() { search.cycle.keep() } else { search.cycle.discard() }
        best = best.min(search.cycle.weight());
        kicks += 1;
    };
    t(&format!("{kicks} kicks"), best);
    watch.finish(graph.tour_of(problem, search.cycle.order.to_vec()), stop)
}

/// Auto.
pub fn auto(problem: &Problem, run: &Run) -> Solution {
    lin_kernighan(problem, &if run.time.is_none() && run.work.is_none() { run.work(problem.cities() as u64) } else { *run })
}
