use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tsp_heuristics::*;

use crate::cases::{Case, points};
use crate::{EXACT, IMPROVERS, Solver, TUNED};

/// Each solver, with a problem that keeps it busy for a moment, and some poor stops.
fn busy_solvers() -> impl Iterator<Item = (&'static str, Solver, Problem, Vec<usize>)> {
    [(IMPROVERS, 60), (EXACT, 11), (TUNED, 150)].into_iter().flat_map(|(solvers, cities)| {
        let problem = Problem::from_points(points(cities, 5), Rounding::Exact).unwrap();
        solvers
            .iter()
            .map(move |&(name, solve)| (name, solve, problem.clone(), (0..cities).collect()))
    })
}

#[test]
fn a_budget_of_work_repeats_on_any_number_of_threads() {
    for seed in 0..7 {
        let case = Case::new(120, seed);
        for (name, solve) in IMPROVERS.iter().chain(TUNED) {
            let [one, two] = [1, 2].map(|threads| {
                let run =
                    Run::new().seed(seed).work(300).threads(NonZeroUsize::new(threads).unwrap());
                solve(&case.problem, &case.stops, &run).unwrap()
            });
            case.check(name, &one.tour);
            assert_eq!(one, two, "{name}: {case:?}");
        }
    }
}

#[test]
fn a_solver_that_must_stop_says_why_and_still_has_a_tour() {
    let cancelled = AtomicBool::new(true);
    for (name, solve, problem, stops) in busy_solvers() {
        for (run, reason) in [
            (Run::new().cancel_on(&cancelled), Stop::Cancelled),
            (Run::new().time(Duration::ZERO), Stop::Time),
            (Run::new().work(1), Stop::Work),
        ] {
            let solution = solve(&problem, &stops, &run).unwrap();
            assert_eq!(solution.stop, reason, "{name}");
            assert_eq!(problem.tour(solution.tour.stops()), Ok(solution.tour), "{name}");
        }
    }
}

#[test]
fn the_callback_can_cancel_an_endless_run() {
    for (name, solve, problem, stops) in busy_solvers() {
        let cancelled = AtomicBool::new(false);
        let cancel = |_| cancelled.store(true, Ordering::Relaxed);
        let run = Run::new().work(u64::MAX).cancel_on(&cancelled).on_improvement(&cancel);
        assert_eq!(solve(&problem, &stops, &run).unwrap().stop, Stop::Cancelled, "{name}");
    }
}

#[test]
fn the_callback_hears_of_ever_shorter_tours_down_to_the_last() {
    for (name, solve, problem, stops) in busy_solvers() {
        let heard = Mutex::new(Vec::new());
        let listen = |progress: Progress| heard.lock().unwrap().push(progress.length);
        let work = if problem.cities() > 100 { 500 } else { 20_000 };
        let solution = solve(&problem, &stops, &Run::new().work(work).on_improvement(&listen));
        let heard = heard.into_inner().unwrap();
        assert!(heard.is_sorted_by(|earlier, later| earlier > later), "{name}");
        crate::assert_close(heard[heard.len() - 1], solution.unwrap().tour.length(), name);
    }
}

#[test]
fn exact_solvers_refuse_what_is_beyond_their_reach() {
    let limits = [MAX_EXHAUSTIVE_CITIES, MAX_BRANCH_AND_BOUND_CITIES, MAX_HELD_KARP_CITIES];
    for ((name, solve), most) in EXACT.iter().zip(limits) {
        let attempt = |cities| {
            let problem = Problem::from_points(points(cities, 0), Rounding::Exact).unwrap();
            solve(&problem, &[], &Run::new().work(1))
        };
        assert_eq!(attempt(most).unwrap().stop, Stop::Work, "{name}");
        assert!(
            matches!(attempt(most + 1), Err(Error::TooManyCities { limit, .. }) if limit == most)
        );
    }
}

#[test]
fn annealing_follows_its_settings() {
    let Case { problem, stops, .. } = Case::new(30, 0);
    let solve = |annealing: Annealing, run| annealing.solve(&problem, &stops, &run);
    // The temperatures 8, 4, 2 and 1 make four rounds.
    let four = Annealing::new().start_temperature(8.0).cooling(0.5).end_temperature(1.0);
    let stop = |annealing, work| solve(annealing, Run::new().work(work)).unwrap().stop;
    assert_eq!(stop(four.round_length(640), 2560), Stop::Work);
    assert_eq!(stop(four.round_length(640), 2561), Stop::Converged);
    assert_eq!(stop(four.cooling(0.999_999).patience(2), 1_000_000), Stop::Converged);
    for bad in [
        four.cooling(1.0),
        four.start_temperature(f64::NAN),
        four.end_temperature(0.0),
        four.end_temperature(9.0),
        four.round_length(0),
    ] {
        assert!(matches!(solve(bad, Run::new()), Err(Error::BadSetting(_))), "{bad:?}");
    }
}
