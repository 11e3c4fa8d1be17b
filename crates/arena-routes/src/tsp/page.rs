//! The page of a run: the tour, and its length over time.

use replay_view::page::{LineChart, RouteMap, Sheet};
use tsp_heuristics::Stop;

use super::report::{Length, Report, words};
use super::svg::{MOST_LABELS, ring};

/// The best length so far, as `[seconds, length]`.
pub(super) type History = Vec<[f64; 2]>;

pub(super) struct Page<'a> {
    pub(super) name: &'a str,
    pub(super) report: &'a Report,
    /// Where each city is, with y upwards. Without places, the cities stand in a ring.
    pub(super) places: Option<Vec<[f64; 2]>>,
    pub(super) stops: &'a [usize],
    pub(super) history: History,
}

impl Page<'_> {
    pub(super) fn html(self, command: &str) -> String {
        let report = self.report;
        let Report { cities, length, solver, seed, stop, unit, .. } = report;
        let headline =
            format!("A {} of {cities} cities, length {}{unit}", report.shape(), rounded(*length));
        let detail = format!("Solver {}, seed {seed}: {}.", solver.name(), words(*stop).1);
        let mut facts = vec![("exact length", format!("{length}{unit}"))];
        if *stop != Stop::Optimal {
            facts.extend(report.bound.map(|bound| ("lower bound", format!("{bound}{unit}"))));
            facts.extend(
                report.gap_percent().map(|gap| ("above optimal", format!("at most {gap:.2}%"))),
            );
        }
        let (scale, time_unit) = self.time_unit();
        facts.extend(
            self.history.last().map(|end| ("search", format!("{:.1} {time_unit}", end[0] * scale))),
        );

        let mut sheet =
            Sheet::new(self.name, &headline, &detail).facts(&facts).route_map(&self.map());
        // A solver that builds one tour has no story to tell.
        if self.history.first().is_some_and(|first| first[1] != length.0) {
            sheet = sheet.line_chart(&self.progress());
        }
        sheet.command(command).finish()
    }

    fn map(&self) -> RouteMap {
        let cities = self.stops.len();
        let place = |&city: &usize| {
            self.places.as_ref().map_or_else(|| ring(city, cities), |all| all[city])
        };
        let title =
            if self.places.is_some() { "Route" } else { "Route, with the cities set in a circle" };
        let labels = if cities <= MOST_LABELS { cities } else { 0 };
        RouteMap::new(title, self.stops.iter().map(place), !self.report.open)
            .names((0..labels).map(|stop| self.report.tour.name(stop)))
    }

    /// How many of the unit make a second, and its name.
    fn time_unit(&self) -> (f64, &'static str) {
        let brief = self.history.last().is_some_and(|end| end[0] < 1.0);
        if brief { (1e3, "ms") } else { (1.0, "s") }
    }

    fn progress(&self) -> LineChart {
        let (scale, unit) = self.time_unit();
        let points = self.history.iter().map(|&[seconds, length]| [seconds * scale, length]);
        let chart =
            LineChart::new("Shortest length so far", &format!("time ({unit})"), points).steps();
        match self.report.bound {
            Some(bound) => chart.level("lower bound", bound.0),
            None => chart,
        }
    }
}

/// Six significant digits, or all of the whole part.
fn rounded(length: Length) -> Length {
    match length.0 {
        1e5.. => Length(length.0.round()),
        exact => Length(format!("{exact:.5e}").parse().unwrap_or(exact)),
    }
}
