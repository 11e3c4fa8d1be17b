//! Damaged files of cities: each is refused, or solved and drawn.

use tsp_heuristics::{Run, auto, greedy, lin_kernighan, lower_bound};

use super::cities::Cities;
use super::spreadsheet::Layout;
use super::svg::Picture;

const POINTS: &[&str] = &[
    "x,y\n0,0\n9,1\n4,4\n2,7\n8,8\n1,3\n6,2\n5,9\n3,1\n",
    "Shops\n\nY (km);Note;X (km);ID\n0;\"a;\nb\";0;7\n0;;1.001,5;8\n2;ok;0;9\n",
    "name,lat,lon\nOslo,59.9,10.7\nLima,12.0° S,77.0° W\nRome,41.9,12.5\n",
    "id\tx\ty\tz\n7\t0\t0\t0\n8\t1.5\t0\t0\n9\t0\t0\t2\n",
    "7 0 0\n8 1.5 0\n9 0 2\n",
];
const MATRICES: &[&str] = &[
    "km,A,B,C,D\nA,0,4,9,12\nB,5,0,6,10\nC,11,7,0,3\nD,14,11,3.5,0\n",
    "C,B,km,A,note\n6,5,A,0,ok\n7,0,B,5,\n0,7,C,6,late\n",
    ",1,2,3\n1,,5,6\n2,5,,7\n3,6,7,\n",
    ";A;B;C\nA;-\nB;5,5;-\nC;6;7;-\n",
    "0 5 6 2\n0 7 1\n0 3\n0\n",
    "5 6\n7\n",
];
const TSPLIB: &[&str] = &[
    "DIMENSION: 3\nEDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 48.5 2.2\n2 -33.5 18.2\n3 0 0\n",
    "EDGE_WEIGHT_TYPE: ATT\nNODE_COORD_SECTION\n1 0 0\n2 9 1\n3 4 4\n4 2 7\n5 8 8\n6 1 3\n7 6 2\n\
     8 5 9\nFIXED_EDGES_SECTION\n1 5\n-1\nEOF\n",
    "DIMENSION: 3\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2\n3\n\
     DISPLAY_DATA_SECTION\n1 0 0\n2 1 1\n3 0 2\n",
];

fn is_solved(bytes: &[u8], layout: Option<Layout>) -> bool {
    let Ok(cities) = Cities::read(&String::from_utf8_lossy(bytes), layout) else { return false };
    let problem = cities.problem(None).and_then(|it| it.with_fixed_edges(cities.fixed_edges()));
    let Ok(problem) = problem else { return false };

    let run = Run::new().work(3);
    let best = auto(&problem, &run).tour;
    let at_most = |short: f64, long: f64| assert!(short <= long * (1.0 + 1e-9), "{short} > {long}");
    at_most(lower_bound(&problem, &run), best.length());
    at_most(best.length(), greedy(&problem).length());
    at_most(best.length(), lin_kernighan(&problem, &run).tour.length());

    let (places, ids, stops) = (cities.drawing(), &cities.ids, best.stops());
    assert_eq!(ids.first_unfit(), None);
    let picture = Picture { places, ids, stops, open: false, caption: "" }.to_string();
    assert!(!picture.contains("=\"NaN") && !picture.contains("=\"inf"));
    true
}

#[test]
fn damaged_points() {
    mangle::fuzz(POINTS, 1000, |bytes| is_solved(bytes, None));
    mangle::fuzz(POINTS, 300, |bytes| is_solved(bytes, Some(Layout::Points)));
}

#[test]
fn damaged_matrices() {
    mangle::fuzz(MATRICES, 1500, |bytes| is_solved(bytes, None));
    mangle::fuzz(MATRICES, 500, |bytes| is_solved(bytes, Some(Layout::Matrix)));
}

#[test]
fn damaged_instances() {
    mangle::fuzz(TSPLIB, 1500, |bytes| is_solved(bytes, None));
}
