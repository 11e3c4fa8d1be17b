//! The weights of the PyRat champion's network.
//!
//! A whole training is too long for every check. A seal beside the weights holds their checksum,
//! and that of the weights after one round, which nearly any change to the training alters.

use std::fs;

use anyhow::{Result, ensure};
use pyrat_bots::Training;

use crate::workspace::root;

const FOLDER: &str = "crates/pyrat-bots/src/champion/network";

/// Trains the network if the seal does not match, or if `whole` says so.
pub(crate) fn run(check: bool, whole: bool) -> Result<()> {
    let [weights, seal] =
        ["weights.bin", "weights.seal"].map(|name| root().join(FOLDER).join(name));
    let mut training = Training::default();
    training.round();
    let first = crc32fast::hash(&training.weights());
    let seal_of = |last: &[u8]| {
        format!("arena-pyrat-network-seal 1\n{first:08x} {:08x}\n", crc32fast::hash(last))
    };
    let stored = fs::read(&weights).unwrap_or_default();
    let sealed =
        fs::read_to_string(&seal).is_ok_and(|seal| seal.lines().eq(seal_of(&stored).lines()));
    let stale = format!("{FOLDER}/weights.bin is stale; run `cargo xtask policies --large`");
    ensure!(sealed || !check, "{stale}");
    if sealed && !whole {
        return Ok(());
    }

    for round in 2..=Training::ROUNDS {
        let error = training.round();
        eprintln!("round {round} of {}: off by {error:.2} pieces", Training::ROUNDS);
    }
    let trained = training.weights();
    if check {
        ensure!(trained == stored, "{stale}");
        return Ok(());
    }
    fs::write(&weights, &trained)?;
    Ok(fs::write(&seal, seal_of(&trained))?)
}
