//! This is outside the library so that `cargo run` does not compile criterion.

use std::time::Duration;

use criterion::Criterion;

/// Settings that keep a benchmark to a few seconds.
pub(crate) fn brief() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .sample_size(10)
}
