//! The crate's public behaviour, checked against slow and obvious references.

mod cache;
mod editing;
mod graphs;
mod reference;
mod shortest;
