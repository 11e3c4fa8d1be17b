//! A batch of episodes as arrays. Gymnasium's and PettingZoo's classes wrap it.

use arena_contest::Error;
use numpy::ndarray::ArrayD;
use numpy::{IntoPyArray, PyArray1, PyArrayDyn, PyReadonlyArray1};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::batch::{AnyBatch, Layout, Request, Stepped, load};
use crate::errors::{exception, value_error};
use crate::games::for_game;
use crate::state::State;
use crate::{background, request};

type Observed<'py> = (Bound<'py, PyArrayDyn<f32>>, Bound<'py, PyArrayDyn<i8>>);
type Flags<'py> = Bound<'py, PyArray1<bool>>;

#[pyclass]
pub(crate) struct Environments {
    batch: Box<dyn AnyBatch>,
    layout: Layout,
}

#[pymethods]
impl Environments {
    #[new]
    fn new(request: &str, listener: &Bound<PyAny>) -> PyResult<Self> {
        let request: Request = request::parse(request)?;
        let work = move |job: &_| for_game!(request.setup.game, load(&request, job));
        let (batch, layout) = background::run(listener, work)?;
        Ok(Self { batch, layout })
    }

    /// The shape of an observation, the number of actions, and each agent's seat.
    fn spaces(&self) -> (Vec<usize>, usize, Vec<usize>) {
        let Layout { agents, shape, actions, .. } = &self.layout;
        (shape.clone(), *actions, agents.iter().map(|agent| agent.seat).collect())
    }

    /// Restarts each of these episodes, from its seed if it has one.
    fn reset(&mut self, py: Python, episodes: Vec<(usize, Option<u64>)>) -> PyResult<()> {
        let restart = |&(index, seed): &_| self.batch.restart(index, seed);
        py.detach(|| episodes.iter().try_for_each(restart)).map_err(exception)
    }

    /// The observations and the masks. With `is_single`, they have no axis for the agents.
    fn observe<'py>(&self, py: Python<'py>, is_single: bool) -> PyResult<Observed<'py>> {
        let (observations, masks) = py.detach(|| self.batch.observe(&self.layout));
        let rows = self.layout.episodes * self.layout.agents.len();
        let rows = if is_single { &[][..] } else { &[rows] };
        let observations =
            ArrayD::from_shape_vec([rows, &self.layout.shape].concat(), observations);
        let masks = ArrayD::from_shape_vec([rows, &[self.layout.actions]].concat(), masks);
        Ok((
            observations.map_err(value_error)?.into_pyarray(py),
            masks.map_err(value_error)?.into_pyarray(py),
        ))
    }

    /// Plays a turn of each episode. With `restarts`, one that has ended begins again instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        restarts: bool,
    ) -> PyResult<(Bound<'py, PyArray1<f64>>, Flags<'py>, Flags<'py>)> {
        let stepped = self.step_all(py, actions.as_slice()?, restarts)?;
        Ok((
            stepped.rewards.into_pyarray(py),
            stepped.terminated.into_pyarray(py),
            stepped.truncated.into_pyarray(py),
        ))
    }

    /// `step` and `observe` for one episode with one agent, which spares it three arrays.
    fn step_single<'py>(
        &mut self,
        py: Python<'py>,
        action: i64,
    ) -> PyResult<(Observed<'py>, f64, bool, bool)> {
        let Stepped { rewards, terminated, truncated, .. } = self.step_all(py, &[action], false)?;
        Ok((self.observe(py, true)?, rewards[0], terminated[0], truncated[0]))
    }

    /// A copy of one episode's state.
    fn state(&self, episode: usize) -> PyResult<State> {
        self.batch.state(episode).ok_or_else(|| value_error("there is no such episode"))
    }

    fn optimum(&self, listener: &Bound<PyAny>) -> PyResult<f64> {
        let solve = self.batch.solver();
        background::run(listener, |job| solve(&|event| job.observe(event)))
    }
}

impl Environments {
    fn step_all(&mut self, py: Python, actions: &[i64], restarts: bool) -> PyResult<Stepped> {
        let Layout { episodes, ref agents, actions: count, .. } = self.layout;
        let wanted = episodes * agents.len();
        if actions.len() != wanted {
            return Err(value_error(format!("give {wanted} action(s), not {}", actions.len())));
        }
        let number = |&action: &i64| {
            let number = usize::try_from(action).ok().filter(|&number| number < count);
            let last = count - 1;
            number
                .ok_or_else(|| value_error(format!("an action is from 0 to {last}, not {action}")))
        };
        let numbers = actions.iter().map(number).collect::<PyResult<Vec<_>>>()?;
        let stepped =
            py.detach(|| self.batch.step(agents, &numbers, restarts)).map_err(exception)?;
        if let Some(warning) = &stepped.warning {
            let category = py.get_type::<PyRuntimeWarning>();
            py.import("warnings")?.call_method1("warn", (warning, category))?;
        }
        Ok(stepped)
    }
}
