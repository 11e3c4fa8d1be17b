//! The host against real processes, many of which misbehave on purpose.

#![cfg(unix)]

mod clocks;
mod faults;
mod fuzz;
mod python;
mod toy;
