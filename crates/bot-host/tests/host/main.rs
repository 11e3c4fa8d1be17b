//! The host against real processes, many of which misbehave on purpose.

mod python;
mod toy;
