//! What people save: legacy maze files, the current game's fixed mazes, and whole games of both.

mod fixed;
mod legacy;
mod literal;
mod saved;
mod saved_legacy;

use std::str::FromStr;

use maze_graph::{Cell, Maze};
pub use saved::{SavedGame, SavedGameError};

/// A maze that is the same in every game.
///
/// It parses from the text of a legacy maze file, or from a Python or JSON literal of the current
/// game's `fixed_maze`: a dict or a matrix, alone or beside `fixed_cheese`.
///
/// ```
/// use pyrat_rules::FixedMaze;
///
/// let fixed: FixedMaze = "{'fixed_maze': {0: {1: 3}, 1: {0: 3}}, 'fixed_cheese': [1]}".parse()?;
/// assert_eq!((fixed.maze().height(), fixed.cheese().len()), (2, 1));
/// # Ok::<(), pyrat_rules::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct FixedMaze {
    pub(crate) maze: Maze,
    pub(crate) cell_order: Vec<Cell>,
    pub(crate) cheese: Vec<Cell>,
    pub(crate) starts: Option<[Cell; 2]>,
}

impl FixedMaze {
    /// A maze with its cheese. With none, cheese is drawn for each game.
    pub fn new(maze: Maze, cheese: Vec<Cell>) -> Self {
        Self { cell_order: maze.cells().collect(), maze, cheese, starts: None }
    }

    /// Shows the cells to players in this order. Cells that it omits come last.
    #[must_use]
    pub fn with_cell_order(mut self, order: &[Cell]) -> Self {
        let mut ranks = vec![usize::MAX; self.maze.area()];
        for (rank, cell) in order.iter().enumerate().filter(|(_, cell)| self.maze.contains(**cell))
        {
            ranks[cell.index()] = rank;
        }
        self.cell_order.sort_by_key(|cell| ranks[cell.index()]);
        self
    }

    /// Gives the first two seats their [usual](crate::Start::Usual) starts.
    #[must_use]
    pub fn with_starts(self, starts: [Cell; 2]) -> Self {
        Self { starts: Some(starts), ..self }
    }

    /// The maze.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Its cheese, which may be none.
    pub fn cheese(&self) -> &[Cell] {
        &self.cheese
    }

    /// The starts of the rat and the python. Only a legacy maze file has them.
    pub fn starts(&self) -> Option<[Cell; 2]> {
        self.starts
    }
}

impl FromStr for FixedMaze {
    type Err = FileError;

    fn from_str(text: &str) -> Result<Self, FileError> {
        let text = text.trim_start_matches('\u{feff}');
        let first = content_lines(text)
            .next()
            .ok_or_else(|| FileError::new(1, "the file holds no maze"))?;
        if first.1.contains(['{', '[']) { fixed::parse(text) } else { legacy::parse(text) }
    }
}

/// The numbered lines that hold more than spaces and a `#` comment.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let contents = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    (1..).zip(contents).filter(|(_, content)| !content.is_empty())
}

/// What is wrong with a maze file or a saved game, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
#[non_exhaustive]
pub struct FileError {
    /// The line, counted from 1.
    pub line: usize,
    /// The cause, in words.
    pub problem: String,
}

impl FileError {
    fn new(line: usize, problem: impl ToString) -> Self {
        Self { line, problem: problem.to_string() }
    }
}

fn whole_number(word: &str, what: &str, line: usize) -> Result<u32, FileError> {
    let problem = || format!("{} is not a whole number below 2^32 (expected {what})", quoted(word));
    // A matrix from numpy is often of floats.
    word.strip_suffix(".0").unwrap_or(word).parse().map_err(|_| FileError::new(line, problem()))
}

/// The start of a user's text, quoted and escaped for a message.
fn quoted(text: &str) -> String {
    format!("'{}'", text.chars().take(30).collect::<String>().escape_debug())
}
