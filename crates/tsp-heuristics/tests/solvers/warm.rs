//! Starting from a known tour.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use tsp_heuristics::*;

fn points(count: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<[f64; 2]> {
    (0..count).map(|_| [rng.random_range(0.0..80.0), rng.random_range(0.0..80.0)]).collect()
}

/// A problem of any kind.
fn random_problem(rng: &mut Xoshiro256PlusPlus) -> Problem {
    let cities = rng.random_range(4..40);
    let mut problem = match rng.random_range(0..3) {
        0 => Problem::from_points(points(cities, rng), Rounding::Exact),
        1 => Problem::from_lat_lon(points(cities, rng)),
        _ => Problem::from_fn(cities, |_, _| rng.random_range(0..50)),
    };
    if rng.random() {
        let start = rng.random::<bool>().then_some(0);
        problem = problem.unwrap().open(start, rng.random::<bool>().then_some(1));
    }
    problem.unwrap().with_fixed_edges(&[(2, 3)][..rng.random_range(0..=1)]).unwrap()
}

#[test]
fn a_warm_start_is_never_longer_than_its_tour() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for _ in 0..150 {
        let problem = random_problem(&mut rng);
        for given in [greedy(&problem), lin_kernighan(&problem, &Run::new().work(100)).tour] {
            let run = Run::new().work(rng.random_range(0..4));
            let tour = lin_kernighan_from(&problem, given.stops(), &run).unwrap().tour;
            assert!(tour.length() <= given.length());
            assert_eq!(problem.tour(tour.stops()), Ok(tour));
        }
    }
}

#[test]
fn a_warm_start_mends_a_poor_tour() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let problem = Problem::from_points(points(300, &mut rng), Rounding::Exact).unwrap();
    let run = Run::new().work(300);
    let warm = lin_kernighan_from(&problem, &Vec::from_iter(0..300), &run).unwrap().tour;
    assert!(warm.length() < 1.01 * lin_kernighan(&problem, &run).tour.length());
    assert!(matches!(lin_kernighan_from(&problem, &[0, 1], &run), Err(Error::NotATour(_))));
}

#[test]
fn any_update_gives_a_tour_of_the_new_problem() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..400 {
        let earlier = greedy(&random_problem(&mut rng));
        let problem = random_problem(&mut rng);
        let mut numbers = Vec::from_iter(0..40);
        numbers.shuffle(&mut rng);
        let renumber = |city: usize| Some(numbers[city]).filter(|&new| new < problem.cities());
        let tour = update_tour(&problem, &earlier, renumber, &Run::new().work(3)).unwrap().tour;
        assert_eq!(problem.tour(tour.stops()), Ok(tour));
    }
}

#[test]
fn an_updated_tour_is_about_as_short_as_a_fresh_one() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    let points = points(1020, &mut rng);
    let problem = |points: &[[f64; 2]]| Problem::from_points(points.to_vec(), Rounding::Exact);
    let earlier = lin_kernighan(&problem(&points[..1000]).unwrap(), &Run::new()).tour;
    let later = problem(&points[20..]).unwrap();
    let updated = update_tour(&later, &earlier, |city| city.checked_sub(20), &Run::new()).unwrap();
    assert!(updated.tour.length() < 1.005 * lin_kernighan(&later, &Run::new()).tour.length());

    assert_eq!(
        update_tour(&later, &earlier, |_| Some(1000), &Run::new()),
        Err(Error::NoSuchCity(1000))
    );
    assert!(matches!(
        update_tour(&later, &earlier, |_| Some(0), &Run::new()),
        Err(Error::NotATour(_))
    ));
}
