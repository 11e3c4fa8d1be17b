//! The simplified Tetris MDP: one sweep, and whole solves.

mod settings;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use finite_mdp::{Method, Solver};
use tetris_mdp::simplified::Model;
use tetris_rules::PieceSet;

const DISCOUNT: f64 = 0.99;

/// The time of this many sweeps, leaving out the solver's setting up.
fn time_sweeps(model: &finite_mdp::Model, sweeps: usize) -> Duration {
    let mut times = Vec::new();
    while times.len() < sweeps {
        let mut ends = Vec::new();
        Solver::new(DISCOUNT).on_sweep(|_| ends.push(Instant::now())).solve(model).unwrap();
        times.extend(ends.windows(2).map(|pair| pair[1] - pair[0]));
    }
    times[..sweeps].iter().sum()
}

fn simplified(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("simplified");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let course = |size| Model::new(size, PieceSet::Course).unwrap();

    let whole = finite_mdp::Model::from_mdp(&course(5)).unwrap();
    group.bench_function("sweep/5x5", |bencher| {
        bencher.iter_custom(|sweeps| time_sweeps(&whole, sweeps as usize));
    });
    for (name, method) in [
        ("value iteration", Method::ValueIteration),
        ("modified policy iteration", Method::ModifiedPolicyIteration { sweeps: 20 }),
    ] {
        group.bench_function(format!("{name}/5x5"), |bencher| {
            bencher.iter(|| Solver::new(DISCOUNT).method(method).solve(black_box(&whole)).unwrap());
        });
    }
    for size in [5, 6] {
        group.bench_function(format!("build and solve/{size}x{size}"), |bencher| {
            bencher.iter(|| course(black_box(size)).solve(DISCOUNT, |_| {}).unwrap());
        });
    }
    group.finish();
}

criterion_group!(name = benches; config = settings::brief(); targets = simplified);
criterion_main!(benches);
