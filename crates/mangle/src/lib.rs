//! Seeded damage to sample files, for fuzzing the workspace's parsers. Only tests use this crate.
//!
//! ```
//! mangle::fuzz(&["1, 2, 3"], 100, |bytes| {
//!     let text = String::from_utf8_lossy(bytes);
//!     let numbers = text.split(',').map(|word| word.trim().parse::<u8>());
//!     numbers.collect::<Result<Vec<_>, _>>().is_ok()
//! });
//! ```

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Words that parsers tend to get wrong.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "", "0", "1", "-1", "255", "256", "65535", "65536", "2147483648", "4294967295", "4294967296",
    "9223372036854775807", "18446744073709551615", "99999999999999999999999", "0.5", "1,5", "1e308",
    "-1e308", "1e-320", "NaN", "inf", "null", "true", "[]", "{}", "\"", "\\", "\0", "é", "\u{feff}",
    "\u{1b}[2J", "\r", "\n", "\t", ";",
];

/// Gives `read` this many damaged copies of the samples. It says whether it accepted one, and
/// asserts what must hold either way.
///
/// The environment variable `ARENA_FUZZ` multiplies the number of cases, for a longer hunt.
///
/// # Panics
/// If `read` panics, with the input. Also if it refuses a sample or accepts every copy, since the
/// test would then show little.
pub fn fuzz(samples: &[impl AsRef<[u8]>], cases: u64, mut read: impl FnMut(&[u8]) -> bool) {
    assert!(samples.iter().all(|sample| read(sample.as_ref())), "a whole sample was refused");
    let factor = std::env::var("ARENA_FUZZ").ok().and_then(|text| text.parse().ok()).unwrap_or(1);
    let mut any_refused = false;
    for (case, sample) in (0..cases * factor).zip(samples.iter().cycle()) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(case);
        let mut bytes = sample.as_ref().to_vec();
        for _ in 0..1 + rng.random::<u8>().trailing_zeros() {
            damage(&mut bytes, &mut rng);
        }
        let accepted = catch_unwind(AssertUnwindSafe(|| read(&bytes))).unwrap_or_else(|_| {
            panic!("case {case} panicked on b\"{}\"", bytes[..bytes.len().min(4000)].escape_ascii())
        });
        any_refused |= !accepted;
    }
    assert!(any_refused, "every damaged copy was accepted");
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Xoshiro256PlusPlus) {
    // Headers decide most, so they get more than their share.
    let reach = if rng.random_ratio(1, 4) { bytes.len().min(200) } else { bytes.len() };
    let place = rng.random_range(0..=reach);
    let around = |belongs: fn(&u8) -> bool| {
        let before = bytes[..place].iter().rev().take_while(|byte| belongs(byte)).count();
        place - before..place + bytes[place..].iter().take_while(|byte| belongs(byte)).count()
    };
    let word = around(|byte| byte.is_ascii_alphanumeric() || b".-_".contains(byte));
    let line = around(|&byte| byte != b'\n');
    let line = line.start..bytes.len().min(line.end + 1);
    let byte = place..bytes.len().min(place + 1);
    let awkward = AWKWARD.choose(rng).unwrap_or(&"").as_bytes().to_vec();
    let (range, new) = match rng.random_range(0..12) {
        0..=3 => (word, awkward),
        4 => (word, rng.random_range(0..40_u8).to_string().into_bytes()),
        5 => (place..place, awkward),
        6 => (byte, vec![rng.random()]),
        7 => (byte, bytes.choose(rng).into_iter().copied().collect()),
        8 => (byte, Vec::new()),
        9 => (line, Vec::new()),
        10 => (line.clone(), bytes[line].repeat(2)),
        _ => (place..bytes.len(), Vec::new()),
    };
    bytes.splice(range, new);
}
