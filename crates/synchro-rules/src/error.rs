use crate::CELLS;

/// Why some numbers are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// There are too many or too few.
    #[error("a board has {CELLS} cells, not {0}")]
    Size(usize),
    /// One of them stands for no tile.
    #[error("cell {cell} holds {code}, and tiles go from 100 to 120")]
    Code {
        /// Where it is.
        cell: usize,
        /// The number.
        code: u8,
    },
}
