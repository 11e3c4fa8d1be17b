//! A comparison in plain words.

use crate::{Comparison, decimals_for, p_value_text};

impl Comparison {
    /// Who is better, by how much and how surely, in two lines.
    pub fn verdict(&self) -> String {
        let Self { a, b, metric, test, better } = self;
        let (Some(interval), Some(p)) = (test.ci95, test.p_value) else {
            return format!(
                "Cannot tell yet whether {a} or {b} is better.\nOne board is no evidence."
            );
        };
        if test.mean_difference == 0.0 && interval.margin() == 0.0 {
            return format!("Cannot tell {a} from {b}.\nThey tied on {metric} on every board.");
        }

        // The figures are given from the better bot's side.
        let (subject, other, sign) =
            if better.as_ref() == Some(b) { (b, a, -1.0) } else { (a, b, 1.0) };
        let (difference, margin) = (sign * test.mean_difference, interval.margin());
        let (low, high) = (difference - margin, difference + margin);
        let decimals = decimals_for(difference.abs().max(margin));
        let evidence = format!(
            "Difference in {metric}: {difference:+.decimals$} a game \
             (95% interval {low:+.decimals$} to {high:+.decimals$}, {}).",
            p_value_text(p)
        );
        let claim = match better {
            Some(_) if p < 0.001 => format!("{subject} is clearly better than {other}."),
            Some(_) => format!("{subject} is probably better than {other}."),
            None => format!("Cannot tell yet whether {a} or {b} is better; more games may tell."),
        };
        format!("{claim}\n{evidence}")
    }
}
