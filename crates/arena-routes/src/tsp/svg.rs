//! A picture of a tour.

use std::f64::consts::TAU;
use std::fmt::{self, Display};

use super::ids::Ids;

/// The longer side of the drawing, in pixels.
const SIDE: f64 = 900.0;
const MARGIN: f64 = 50.0;
/// Narrower than this, the caption would not fit.
const LEAST_WIDTH: f64 = 600.0;
pub(super) const MOST_LABELS: usize = 60;
const MOST_DOTS: usize = 5000;
/// XML readers refuse very long attributes, so the line is drawn in pieces.
const STOPS_A_PIECE: usize = 10_000;

pub(super) struct Picture<'a> {
    /// Where each city is, with y upwards. Without places, the cities stand in a ring.
    pub(super) places: Option<Vec<[f64; 2]>>,
    pub(super) ids: &'a Ids,
    pub(super) stops: &'a [usize],
    pub(super) open: bool,
    pub(super) caption: &'a str,
}

impl Display for Picture<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cities = self.stops.len();
        let on_ring = |city| ring(city, cities);
        let mut pixels = self.places.clone().unwrap_or_else(|| (0..cities).map(on_ring).collect());
        let [width, height] = fit(&mut pixels);
        let stroke = (60.0 / (cities as f64).sqrt()).clamp(0.2, 2.0);
        let caption = escaped(self.caption);

        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif">"#
        )?;
        writeln!(
            out,
            r#"<title>{caption}</title><rect width="100%" height="100%" fill="white"/>"#
        )?;
        writeln!(out, r#"<text x="{MARGIN}" y="24" font-size="15">{caption}</text>"#)?;
        writeln!(
            out,
            r##"<g fill="none" stroke="#2563eb" stroke-width="{stroke:.2}" stroke-linejoin="round">"##
        )?;
        let mut line = self.stops.to_vec();
        line.extend(self.stops.first().filter(|_| !self.open));
        for first in (0..line.len()).step_by(STOPS_A_PIECE) {
            out.write_str(r#"<polyline points=""#)?;
            for &city in line[first..].iter().take(STOPS_A_PIECE + 1) {
                write!(out, "{:.1},{:.1} ", pixels[city][0], pixels[city][1])?;
            }
            writeln!(out, r#""/>"#)?;
        }
        writeln!(out, "</g>")?;

        let mut dot = |city: usize, radius: f64, colour: &str| {
            let [x, y] = pixels[city];
            writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#)
        };
        if cities <= MOST_DOTS {
            (0..cities).try_for_each(|city| dot(city, 1.5 * stroke, "#1e293b"))?;
        }
        if let Some((&first, &last)) = self.stops.first().zip(self.stops.last()) {
            dot(first, 6.0, "#16a34a")?;
            if self.open {
                dot(last, 6.0, "#dc2626")?;
            }
        }
        if cities <= MOST_LABELS {
            for (city, [x, y]) in pixels.iter().enumerate() {
                let (y, name) = (y - 9.0, escaped(&self.ids.name(city)));
                writeln!(
                    out,
                    r#"<text x="{x:.1}" y="{y:.1}" font-size="12" text-anchor="middle">{name}</text>"#
                )?;
            }
        }
        writeln!(out, "</svg>")
    }
}

/// A place for a city that has none.
pub(super) fn ring(city: usize, cities: usize) -> [f64; 2] {
    (TAU * city as f64 / cities as f64).sin_cos().into()
}

/// Turns places into pixels, and gives the picture's width and height.
fn fit(places: &mut [[f64; 2]]) -> [f64; 2] {
    let extreme = |axis: usize, pick: fn(f64, f64) -> f64| {
        places.iter().map(|place| place[axis]).reduce(pick).unwrap_or(0.0)
    };
    let (left, top) = (extreme(0, f64::min), extreme(1, f64::max));
    let (across, down) = (extreme(0, f64::max) - left, top - extreme(1, f64::min));
    let longer = across.max(down).max(f64::MIN_POSITIVE);
    let scaled = |length: f64| length / longer * SIDE;
    let width = (scaled(across) + 2.0 * MARGIN).max(LEAST_WIDTH);
    let indent = (width - scaled(across)) / 2.0;
    for [x, y] in places {
        (*x, *y) = (indent + scaled(*x - left), MARGIN + scaled(top - *y));
    }
    [width.ceil(), (scaled(down) + 2.0 * MARGIN).ceil()]
}

fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
