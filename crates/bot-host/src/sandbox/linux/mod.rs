//! The sandbox on Linux.

mod files;
mod system_calls;

use std::io;

use landlock::ABI;
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};

use super::{CAN_CONNECT, CAN_READ, CAN_SIGNAL, CAN_WRITE, Rules};

/// Gives up all that this system lets us, and returns what a bot can still do.
pub(super) fn restrict_this_thread(rules: &Rules) -> io::Result<Vec<&'static str>> {
    let landlock = files::restrict(rules).map_err(io::Error::other)?;
    let has_filter = system_calls::restrict().is_ok();
    // A bot that root starts must not have root's powers.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    Ok(gaps(landlock, has_filter))
}

fn gaps(landlock: ABI, has_filter: bool) -> Vec<&'static str> {
    let gaps = [
        (CAN_READ, landlock < ABI::V1),
        // Before version 3 a file can be emptied, and without the filter its permissions changed.
        (CAN_WRITE, landlock < ABI::V3 || !has_filter),
        (CAN_CONNECT, !has_filter),
        (CAN_SIGNAL, landlock < ABI::V6),
    ];
    gaps.into_iter().filter_map(|(gap, is_open)| is_open.then_some(gap)).collect()
}

#[test]
fn an_older_kernel_claims_only_what_it_enforces() {
    assert_eq!(gaps(ABI::V6, true), [""; 0]);
    assert_eq!(gaps(ABI::V4, true), [CAN_SIGNAL]);
    assert_eq!(gaps(ABI::V1, true), [CAN_WRITE, CAN_SIGNAL]);
    assert_eq!(gaps(ABI::Unsupported, false), super::all_gaps());
}
