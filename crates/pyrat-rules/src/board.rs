//! The parts of a game that never change.

use maze_graph::{Cell, Maze, RouteCache};

use crate::generate::Layout;
use crate::{BoardError, Mazes, Rules, Setup};

/// A maze with its cheese, starts and rules. It does not hold the seed, so bots may see all of it.
#[derive(Debug)]
pub struct Board {
    rules: Rules,
    max_turns: u32,
    pub(crate) stall: u32,
    routes: RouteCache,
    cell_order: Vec<Cell>,
    cheese: Vec<Cell>,
    /// For each cell, its place in `cheese`.
    piece_at: Vec<Option<u16>>,
    starts: Vec<Cell>,
    empty_start: Option<Cell>,
    teams: Vec<usize>,
    team_count: usize,
}

impl Board {
    pub(crate) fn new(setup: &Setup, layout: Layout) -> Result<Self, BoardError> {
        let Layout { maze, cell_order, cheese, starts } = layout;
        let check_inside = |what, cell| match maze.contains(cell) {
            true => Ok(()),
            false => Err(BoardError::NotInMaze { what, cell }),
        };

        let mut piece_at = vec![None; maze.width() * maze.height()];
        for (piece, &cell) in cheese.iter().enumerate() {
            check_inside("a piece of cheese", cell)?;
            // `MAX_SIDE` keeps the number of cells, and so of pieces, within 16 bits.
            if piece_at[cell.index()].replace(piece as u16).is_some() {
                return Err(BoardError::CheeseTwice(cell));
            }
        }
        for &cell in &starts {
            check_inside("a player's start", cell)?;
            if setup.rules == Rules::Current && piece_at[cell.index()].is_some() {
                return Err(BoardError::StartOnCheese(cell));
            }
        }

        let mut labels: Vec<usize> = setup.seats.iter().map(|seat| seat.team).collect();
        labels.sort_unstable();
        labels.dedup();
        let mut teams = Vec::with_capacity(setup.seats.len());
        for seat in &setup.seats {
            teams.push(labels.partition_point(|&label| label < seat.team));
        }
        let empty_start = match &setup.mazes {
            Mazes::Fixed(fixed) => fixed.starts().and_then(|own| own.get(starts.len()).copied()),
            _ => None,
        };
        Ok(Self {
            rules: setup.rules,
            max_turns: setup.max_turns,
            stall: setup.stall,
            routes: RouteCache::new(maze),
            cell_order,
            cheese,
            piece_at,
            starts,
            empty_start,
            teams,
            team_count: labels.len(),
        })
    }

    /// The rule set.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The turn after which the game is cut short.
    #[inline]
    pub fn max_turns(&self) -> u32 {
        self.max_turns
    }

    /// The maze. Row 0 is the top one under both rule sets.
    #[inline]
    pub fn maze(&self) -> &Maze {
        self.routes.maze()
    }

    /// Shortest routes, computed once a source and shared by all the players.
    pub fn routes(&self) -> &RouteCache {
        &self.routes
    }

    /// The cells in the order in which the original shows them to players.
    pub fn cell_order(&self) -> &[Cell] {
        &self.cell_order
    }

    /// The cheese at the start, in the order it was placed.
    pub fn cheese(&self) -> &[Cell] {
        &self.cheese
    }

    /// Each seat's first cell.
    pub fn starts(&self) -> &[Cell] {
        &self.starts
    }

    /// The second of a fixed maze's own starts, if only one seat is filled.
    pub fn empty_start(&self) -> Option<Cell> {
        self.empty_start
    }

    /// Each seat's team, numbered from 0 without gaps.
    pub fn teams(&self) -> &[usize] {
        &self.teams
    }

    /// The number of teams.
    pub fn team_count(&self) -> usize {
        self.team_count
    }

    #[inline]
    pub(crate) fn piece_at(&self, cell: Cell) -> Option<usize> {
        self.piece_at.get(cell.index()).copied().flatten().map(usize::from)
    }
}
