//! All that depends on the operating system. Both modules offer the same items.

#[cfg(any(not(unix), feature = "portable"))]
mod portable;
#[cfg(all(unix, not(feature = "portable")))]
mod unix;

#[cfg(any(not(unix), feature = "portable"))]
pub(crate) use portable::{Child, Reaper};
#[cfg(all(unix, not(feature = "portable")))]
pub(crate) use unix::{Child, Reaper};

/// What a child has written.
pub(crate) enum Chunk<'a> {
    /// From its standard output.
    Protocol(&'a [u8]),
    /// From its standard error.
    Printed(&'a [u8]),
    /// Its standard output has ended.
    End,
}
