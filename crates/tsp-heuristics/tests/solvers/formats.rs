//! Problems from TSPLIB and from degrees, and what serde stores.

use serde_json::{from_str, from_value, json, to_value};
use tsp_heuristics::*;
use tsplib_io::Instance;

#[test]
fn a_tsplib_instance_keeps_its_distances_and_fixed_edges() {
    for metric in ["EUC_2D", "CEIL_2D", "ATT", "GEO", "GEOM", "MAN_2D", "MAX_2D"] {
        let file = format!(
            "DIMENSION: 4\nEDGE_WEIGHT_TYPE: {metric}\nFIXED_EDGES_SECTION\n1 3\n-1\n\
             NODE_COORD_SECTION\n1 0.5 0\n2 30.2 1\n3 33 40.4\n4 -2 44\n"
        );
        let instance: Instance = file.parse().unwrap();
        let problem = Problem::from_tsplib(&instance).unwrap();
        for (from, to) in (0..16).map(|pair| (pair / 4, pair % 4)) {
            assert_eq!(problem.distance(from, to), instance.distance(from, to), "{metric}");
        }
        assert!(problem.tour(&[0, 1, 2, 3]).is_err());
        assert!(problem.without_fixed_edges().tour(&[0, 1, 2, 3]).is_ok());
    }
}

#[test]
fn degrees_are_measured_on_the_globe() {
    let problem = Problem::from_lat_lon(vec![[0.0, 179.5], [0.0, -179.5], [90.0, 0.0]]).unwrap();
    let degree = 6371.0088_f64.to_radians();
    crate::assert_close(problem.distance(0, 1).unwrap(), degree, "across the date line");
    crate::assert_close(problem.distance(0, 2).unwrap(), 90.0 * degree, "to the pole");
    assert_eq!(Problem::from_lat_lon(vec![[151.2, -33.9]]).err(), Some(Error::NotOnGlobe(0)));
}

#[test]
fn stored_problems_and_solutions_come_back_whole() {
    let points = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [1.0, 7.5]];
    for problem in [
        Problem::from_points(points.to_vec(), Rounding::Up),
        Problem::from_lat_lon(points.to_vec()).unwrap().open(Some(2), None),
        Problem::from_fn(4, |from, to| from * 3 + to * to).unwrap().with_fixed_edges(&[(3, 1)]),
    ] {
        let problem = problem.unwrap();
        let solution = auto(&problem, &Run::new());
        let read: Problem = from_value(to_value(&problem).unwrap()).unwrap();
        assert_eq!(auto(&read, &Run::new()), solution);
        assert_eq!(from_value::<Solution>(to_value(&solution).unwrap()).unwrap(), solution);
    }
}

#[test]
fn the_stored_forms_are_fixed_and_checked() {
    let stored = json!({
        "cities": 2,
        "one_way_roads": [[1, 0, 2.5]],
        "open": { "start": null, "end": 0 },
        "fixed_edges": [],
    });
    let network: Network = from_value(stored.clone()).unwrap();
    assert_eq!(to_value(&network).unwrap(), stored);
    let solution = to_value(network.solve(&Run::new()).unwrap()).unwrap();
    assert_eq!(solution, json!({ "tour": { "stops": [1, 0], "length": 2.5 }, "stop": "optimal" }));

    assert!(from_str::<Tour>(r#"{ "stops": [1, 1], "length": 2 }"#).is_err());
    let ragged = json!({ "cities": { "matrix": [[0, 1], [1]] }, "fixed_edges": [] });
    assert!(from_value::<Problem>(ragged).unwrap_err().to_string().contains("2 rows"));
    assert!(to_value(Problem::from_positions(vec![[0.0; 3]], |_, _| 1).unwrap()).is_err());
}
