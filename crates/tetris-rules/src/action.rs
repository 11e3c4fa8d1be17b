use std::fmt;

/// Where to drop a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action {
    /// Quarter turns anticlockwise, from 0 to 3.
    pub rotation: u8,
    /// The column of the turned shape's left edge.
    pub column: u8,
}

impl Action {
    /// The course's number for this action, `rotation * width + column`.
    #[inline]
    pub const fn index(self, width: usize) -> usize {
        self.rotation as usize * width + self.column as usize
    }

    /// The action with this [index](Self::index), if that is below `4 * width`.
    #[inline]
    pub fn from_index(index: usize, width: usize) -> Option<Self> {
        let rotation = index.checked_div(width).filter(|&rotation| rotation < 4)?;
        Some(Self { rotation: rotation as u8, column: (index % width).try_into().ok()? })
    }

    /// All `4 * width` actions by index, those that stick out of the board included.
    pub fn all(width: usize) -> impl Iterator<Item = Self> + Clone {
        (0..).map_while(move |index| Self::from_index(index, width))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "rotation {}, column {}", self.rotation, self.column)
    }
}
