//! Numbers written for people.

/// How many decimals show a number of this size to about three digits.
pub fn decimals_for(size: f64) -> usize {
    match size.abs() {
        1000.0.. => 0,
        100.0.. => 1,
        1.0.. | 0.0 => 2,
        0.01.. => 3,
        _ => 4,
    }
}

/// A p-value with its sign, such as `p = 0.032` or `p < 0.0001`.
pub fn p_value_text(p: f64) -> String {
    match p {
        ..0.0001 => "p < 0.0001".to_owned(),
        ..0.01 => format!("p = {p:.4}"),
        _ => format!("p = {p:.3}"),
    }
}

/// A time in the unit that suits it, such as `14.3 ms`.
pub fn duration_text(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}
