//! Charts as inline SVG.
//!
//! Positions are percentages and text is never scaled, so a chart is legible at any width.
//! Colours are classes of `chart.css`.

mod axis;
mod histogram;
mod line;
mod route;
mod rows;

pub(super) use axis::grouped;
pub(super) use histogram::{Bins, Layer};
pub use line::LineChart;
pub use route::RouteMap;
pub(super) use rows::{Estimate, Row, estimates, rows, shares};

use super::escape;

/// The class that gives the series at this index its colour.
pub(super) fn tone(index: usize) -> &'static str {
    const TONES: [&str; 6] = ["tone-0", "tone-1", "tone-2", "tone-3", "tone-4", "tone-5"];
    TONES[index % TONES.len()]
}

/// A chart's HTML under its title.
pub(super) fn figure(title: &str, hint: &str, chart: &str) -> String {
    let (title, hint) = (escape(title), escape(hint));
    format!(
        "<figure class=\"chart\"><figcaption><b>{title}</b> <span>{hint}</span></figcaption>{chart}</figure>"
    )
}

/// The least and the greatest finite value, or zeros if there is none.
pub(super) fn extent(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let ends = finite.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    ends.unwrap_or_default()
}
