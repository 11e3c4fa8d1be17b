use tsp_heuristics::*;

use crate::cases::{Case, points};
use crate::{EXACT, IMPROVERS, all_tours, assert_close};

#[test]
fn every_solver_returns_a_tour_of_the_stated_length() {
    for seed in 0..210 {
        let cities = if seed < 180 { seed % 10 } else { seed - 160 };
        let case = Case::new(cities as usize, seed);
        for (name, tour) in all_tours(&case.problem) {
            case.check(name, &tour);
        }
    }
}

#[test]
fn improvers_never_worsen() {
    for seed in 0..140 {
        let case = Case::new(seed as usize % 20, seed);
        for (name, improve) in IMPROVERS {
            let mut stops = case.stops.clone();
            for run in [Run::new().work(40), Run::new(), Run::new().seed(1)] {
                let tour = improve(&case.problem, &stops, &run).unwrap().tour;
                case.check(name, &tour);
                assert!(tour.length() <= case.length(&stops) * (1.0 + 1e-12), "{name}: {case:?}");
                stops = tour.stops().to_vec();
            }
        }
    }
}

#[test]
fn a_local_optimum_has_no_better_neighbour() {
    type Change = fn(&mut [usize]);
    let (reverse, swap): (Change, Change) =
        (|part| part.reverse(), |part| part.swap(0, part.len() - 1));
    let relocate: [Change; 2] = [|part| part.rotate_left(1), |part| part.rotate_right(1)];
    let neighbourhoods = [&[reverse][..], &relocate, &[swap], &[reverse], &relocate];
    for seed in 0..140 {
        let case = Case::new(12, seed);
        let first = case.problem.tour(&case.stops).unwrap();
        for ((name, improve), changes) in IMPROVERS.iter().zip(neighbourhoods) {
            let tour = improve(&case.problem, first.stops(), &Run::new()).unwrap().tour;
            let movable = usize::from(!case.problem.is_open())..12;
            for (from, to) in movable.flat_map(|from| (from..12).map(move |to| (from, to))) {
                for change in changes {
                    let mut stops = tour.stops().to_vec();
                    change(&mut stops[from..=to]);
                    let better = case.allows(&stops) && case.length(&stops) < tour.length() - 1e-9;
                    assert!(!better, "{name}: {case:?}");
                }
            }
        }
    }
}

#[test]
fn exact_solvers_agree_with_brute_force() {
    for seed in 0..560 {
        let case = Case::new(seed as usize % 8, seed);
        let shortest = case.brute_force();
        for (name, solve) in EXACT {
            let solution = solve(&case.problem, &[], &Run::new()).unwrap();
            assert_eq!(solution.stop, Stop::Optimal);
            assert_close(solution.tour.length(), shortest, (name, &case));
        }
    }
}

#[test]
fn branch_and_bound_agrees_with_held_karp() {
    for seed in 0..420 {
        let case = Case::new(9 + seed as usize % 6, seed);
        let [found, expected] = [branch_and_bound, held_karp]
            .map(|solve| solve(&case.problem, &Run::new()).unwrap().tour);
        case.check("branch-and-bound", &found);
        assert_close(found.length(), expected.length(), &case);
    }
}

#[test]
fn greedy_goes_to_the_nearest_city_with_or_without_its_index() {
    for cities in [50, 1500] {
        let problem = Problem::from_points(points(cities, 1), Rounding::Exact).unwrap();
        for (problem, start) in [(problem.clone(), 0), (problem.open(Some(7), None).unwrap(), 7)] {
            let tour = greedy(&problem);
            let stops = tour.stops();
            assert_eq!(stops[0], start);
            for at in 1..cities {
                let away = |city: usize| problem.distance(stops[at - 1], city).unwrap();
                assert!(stops[at..].iter().all(|&later| away(stops[at]) <= away(later)));
            }
        }
    }
}

#[test]
fn large_problems_keep_their_fixed_edges_and_improve() {
    for seed in [0, 1, 3, 7, 8, 10, 14, 15] {
        let case = Case::new(1100, seed);
        let first = greedy(&case.problem);
        case.check("greedy", &first);
        for (name, improve) in &IMPROVERS[..2] {
            let Solution { tour, stop, .. } =
                improve(&case.problem, first.stops(), &Run::new()).unwrap();
            case.check(name, &tour);
            assert!(stop == Stop::Converged && tour.length() < first.length(), "{name} {seed}");
        }
    }
}

#[test]
fn two_opt_with_its_index_leaves_nothing_for_the_plain_search() {
    let problem = Problem::from_points(points(1200, 2), Rounding::Exact).unwrap();
    let tour = two_opt(&problem, greedy(&problem).stops(), &Run::new()).unwrap().tour;
    let plain = local_search(&problem, tour.stops(), Neighbourhood::Reverse, &Run::new()).unwrap();
    assert_eq!(plain.tour, tour);
}

#[test]
fn annealing_escapes_the_local_optima_of_two_opt() {
    let problem = Problem::from_points(points(40, 3), Rounding::Exact).unwrap();
    let stuck = two_opt(&problem, greedy(&problem).stops(), &Run::new()).unwrap().tour;
    let annealed = Annealing::new().solve(&problem, stuck.stops(), &Run::new()).unwrap().tour;
    let shortest = branch_and_bound(&problem, &Run::new()).unwrap().tour;
    assert!(annealed.length() < stuck.length() && annealed.length() < 1.01 * shortest.length());
}

#[test]
fn branch_and_bound_is_right_on_paths_from_a_fixed_start() {
    for seed in 0..150 {
        let grid = points(14, seed).into_iter().map(|at| at.map(|x| (x * 12.0).floor())).collect();
        let problem = Problem::from_points(grid, Rounding::Nearest).unwrap();
        let problem = problem.open(Some(0), (seed % 3 == 0).then_some(1)).unwrap();
        let [found, expected] = [branch_and_bound, held_karp]
            .map(|solve| solve(&problem, &Run::new()).unwrap().tour.length());
        assert_eq!(found, expected, "seed {seed}");
    }
}
