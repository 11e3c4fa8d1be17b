//! `arena_games.maze`. A cell is its number here, and Python has checked that it exists.

use std::sync::Arc;

use arena_contest::{Error, Event};
use maze_graph::grid::{self, Neighbours, Pathfinder, Solver};
use maze_graph::{AStar, Cell, MAX_ALL_PAIRS_CELLS};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::background;
use crate::errors::value_error;

/// A route's cells, and its length.
type Route = (Vec<usize>, f64);

/// Cells that each cost something to enter.
#[pyclass]
pub(crate) struct Maze {
    maze: Arc<maze_graph::Maze<f64>>,
    search: AStar<f64>,
    cheapest: f64,
}

#[pymethods]
impl Maze {
    #[new]
    fn new(py: Python, costs: PyReadonlyArray2<f64>) -> PyResult<Self> {
        let costs = costs.as_array();
        let maze = py.detach(|| maze_graph::Maze::from_costs(&costs)).map_err(value_error)?;
        let cheapest = costs.iter().copied().filter(|&cost| cost > 0.0).fold(f64::MAX, f64::min);
        Ok(Self { maze: Arc::new(maze), search: AStar::new(), cheapest })
    }

    fn route(&mut self, py: Python, start: usize, goal: usize) -> Option<Route> {
        let Self { maze, search, cheapest } = self;
        let goal = Cell::new(goal);
        let estimate = |cell| maze.manhattan_distance(cell, goal) as f64 * *cheapest;
        py.detach(|| {
            let route = search.route(maze, Cell::new(start), goal, estimate)?;
            Some((route.cells().iter().map(|cell| cell.index()).collect(), route.length()))
        })
    }

    fn distances_to<'py>(&self, py: Python<'py>, goals: Vec<usize>) -> Bound<'py, PyArray1<f64>> {
        let goals: Vec<Cell> = goals.into_iter().map(Cell::new).collect();
        let cells = (0..self.maze.area()).map(Cell::new);
        py.detach(|| distances_to(&self.maze, &goals, cells)).into_pyarray(py)
    }

    fn distance_matrix<'py>(
        &self,
        cells: Vec<usize>,
        listener: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        if cells.len() > MAX_ALL_PAIRS_CELLS {
            return Err(value_error(format!(
                "a matrix is for at most {MAX_ALL_PAIRS_CELLS} cells"
            )));
        }
        let cells: Vec<Cell> = cells.into_iter().map(Cell::new).collect();
        let maze = Arc::clone(&self.maze);
        let matrix = background::run(listener, move |job| -> Result<_, Error> {
            let mut matrix = Array2::zeros([cells.len(); 2]);
            for (done, (mut column, &goal)) in
                (1..).zip(matrix.columns_mut().into_iter().zip(&cells))
            {
                job.check_not_cancelled()?;
                let distances = distances_to(&maze, &[goal], cells.iter().copied());
                column.iter_mut().zip(distances).for_each(|(entry, distance)| *entry = distance);
                job.observe(Event::Progress { done, total: cells.len() as u64, unit: "cells" });
            }
            Ok(matrix)
        })?;
        Ok(matrix.into_pyarray(listener.py()))
    }
}

fn distances_to(
    maze: &maze_graph::Maze<f64>,
    goals: &[Cell],
    cells: impl Iterator<Item = Cell>,
) -> Vec<f64> {
    let field = maze.flow_field(goals);
    cells.map(|cell| field.distance(cell).unwrap_or(f64::INFINITY)).collect()
}

/// Cells that are open or blocked.
#[pyclass]
pub(crate) struct Grid(Pathfinder);

#[pymethods]
impl Grid {
    #[new]
    fn new(py: Python, open: PyReadonlyArray2<bool>, diagonal: bool) -> PyResult<Self> {
        let open = open.as_array();
        let neighbours = if diagonal { Neighbours::Eight } else { Neighbours::Four };
        let is_open = |row, column| open[[row, column]];
        let grid =
            py.detach(|| grid::Grid::from_fn(open.ncols(), open.nrows(), neighbours, is_open));
        Ok(Self(Pathfinder::new(grid.map_err(value_error)?, Solver::Auto)))
    }

    fn route(&mut self, py: Python, start: usize, goal: usize) -> Option<Route> {
        py.detach(|| {
            let route = self.0.route(Cell::new(start), Cell::new(goal))?;
            Some((route.cells().map(Cell::index).collect(), route.length()))
        })
    }
}
