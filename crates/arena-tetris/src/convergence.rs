//! The page of a solve: how its values settled.

use replay_view::page::{LineChart, Sheet};

use crate::recipe::Sweep;

/// Adds the empty board's value, where the solver tells it, and the largest change, by sweep.
pub(crate) fn charts(mut sheet: Sheet, sweeps: &[Sweep]) -> Sheet {
    let numbered = || (1_u32..).map(f64::from).zip(sweeps);
    let values: Vec<_> = numbered().filter_map(|(x, sweep)| Some([x, sweep.value?])).collect();
    if !values.is_empty() {
        sheet = sheet.line_chart(&LineChart::new(
            "Value of the empty board, in lines",
            "sweep",
            values,
        ));
    }
    let changes = numbered().map(|(x, sweep)| [x, sweep.residual]);
    sheet.line_chart(&LineChart::new("Largest change of any value", "sweep", changes).logarithmic())
}
