//! In what order should a drill visit the holes of a circuit board?

use tsp_heuristics::{Error, Problem, Rounding, Run, auto, greedy, lower_bound, two_opt};

/// The corner of each chip, in tenths of an inch.
const CHIPS: [[f64; 2]; 5] = [[0.0, 0.0], [14.0, 2.0], [3.0, 9.0], [17.0, 11.0], [8.0, 17.0]];

/// A chip has two rows of eight pins.
fn pins([x, y]: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
    (0..8).flat_map(move |pin| [0.0, 3.0].map(|row| [x + f64::from(pin), y + row]))
}

fn main() -> Result<(), Error> {
    let holes = CHIPS.into_iter().flat_map(pins).collect();
    let problem = Problem::from_points(holes, Rounding::Exact)?;
    let run = Run::new().seed(1);

    let first = greedy(&problem);
    println!("nearest hole first: {:.1}", first.length());
    println!("after 2-opt: {:.1}", two_opt(&problem, first.stops(), &run)?.tour.length());

    let best = auto(&problem, &run).tour;
    println!("best found: {:.1}, starting {:?}", best.length(), &best.stops()[..8]);
    println!("no order beats: {:.1}", lower_bound(&problem, &run));
    Ok(())
}
