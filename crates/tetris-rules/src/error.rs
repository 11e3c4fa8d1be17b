use crate::Board;

/// Why a board cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The number of columns is outside [`Board::WIDTHS`].
    #[error("a board has {} to {} columns, not {width}", Board::WIDTHS.start(), Board::WIDTHS.end(), width = .0)]
    Width(usize),
    /// The number of usable rows is outside [`Board::ROWS`].
    #[error("a board has {} to {} usable rows, not {rows}", Board::ROWS.start(), Board::ROWS.end(), rows = .0)]
    Rows(usize),
    /// This row has a cell beyond the right wall or above the usable rows.
    #[error("row {0} has a cell outside the board")]
    Outside(usize),
}
