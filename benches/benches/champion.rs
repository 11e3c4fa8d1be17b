//! Simulated games a second, in the opening, where they are longest.

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use game_core::{Bot, BotRng, Game};
use pyrat_bots::{Budget, Champion, Mcts};
use pyrat_rules::{PyRat, Setup};
use rand::SeedableRng;

const GAMES: u32 = 10_000;

/// One move of a prepared bot, on the legacy default board.
fn first_move(criterion: &mut Criterion, name: &str, mut bot: impl Bot<PyRat> + Clone) {
    let game = PyRat::new(Setup::legacy().players(2)).expect("the defaults are valid");
    let opening = game.start(1).expect("the defaults are valid");
    let (view, mut rng) = (opening.view(0), BotRng::seed_from_u64(1));
    bot.prepare(&view, &mut rng);

    let mut group = criterion.benchmark_group("champion/simulations");
    group.throughput(Throughput::Elements(GAMES.into())).sample_size(20);
    group.bench_function(name, |bencher| {
        let choose = |bot: &mut _| Bot::<PyRat>::choose(bot, &view, &mut rng);
        bencher.iter_batched_ref(|| bot.clone(), choose, BatchSize::LargeInput);
    });
}

fn simulations(criterion: &mut Criterion) {
    first_move(criterion, "champion", Champion::new(Budget::Work(GAMES)));
    first_move(criterion, "mcts", Mcts::new(Budget::Work(GAMES)));
}

criterion_group!(benches, simulations);
criterion_main!(benches);
