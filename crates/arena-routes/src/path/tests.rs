//! The readers, on files as people save them and on damaged ones.

use super::map::{Map, Spot};
use super::scenario;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n..@W\n.G.W\nT.S.\n";
const SCENARIO: &str = "version 1\n0\tm\t4\t3\t0\t0\t1\t1\t1.41\n1 a b 4 3 0 0 3 0 0\n";

#[test]
fn letter_case_semicolons_and_decimal_commas_change_nothing() {
    let map = Map::read(&MAP.to_lowercase()).unwrap();
    let queries = scenario::read(&SCENARIO.replace('\t', ";").replace('.', ","), &map).unwrap();
    assert_eq!(queries.iter().map(|query| query.length).collect::<Vec<_>>(), [1.41, 0.0]);
    for query in queries {
        assert!(query.agrees_with(map.route(query.start, query.goal).map(|route| route.length())));
    }
}

#[test]
fn a_damaged_map_is_refused_or_can_be_searched() {
    mangle::fuzz(&[MAP], 10_000, |bytes| {
        let Ok(map) = Map::read(&String::from_utf8_lossy(bytes)) else { return false };
        let (width, height) = map.size();
        let corners = [Spot { x: 0, y: 0 }, Spot { x: width - 1, y: height - 1 }];
        let [start, goal] = corners.map(|spot| map.cell(spot).unwrap());
        assert_eq!(map.route(start, goal).is_some(), map.route(goal, start).is_some());
        true
    });
}

#[test]
fn a_damaged_scenario_is_refused_or_can_be_answered() {
    let map = Map::read(MAP).unwrap();
    mangle::fuzz(&[SCENARIO], 10_000, |bytes| {
        let Ok(queries) = scenario::read(&String::from_utf8_lossy(bytes), &map) else {
            return false;
        };
        for query in queries {
            assert!(query.length.is_finite());
            assert!(map.route(query.start, query.goal).is_none_or(|it| it.end() == query.goal));
        }
        true
    });
}
