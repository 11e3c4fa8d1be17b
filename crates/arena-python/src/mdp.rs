//! `arena_games.mdp`. A policy has -1 where a state has no action.

use std::sync::Arc;

use arena_contest::{Error, Event};
use finite_mdp::{Method, Policy, SolveError, Solver, SparseRows, Sweep};
use numpy::{
    IntoPyArray, PyArray1, PyArray2, PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3,
};
use pyo3::prelude::*;

use crate::background::{self, Job};
use crate::errors::{exception, value_error};

const METHODS: [(&str, Method); 4] = [
    ("value_iteration", Method::ValueIteration),
    ("in_place", Method::InPlace),
    ("policy_iteration", Method::PolicyIteration),
    ("modified_policy_iteration", Method::ModifiedPolicyIteration { sweeps: 20 }),
];

type Values<'py> = Bound<'py, PyArray1<f64>>;
type Actions<'py> = Bound<'py, PyArray1<i64>>;
type Table<'py, T> = Bound<'py, PyArray2<T>>;

#[pyclass(frozen)]
pub(crate) struct Model(Arc<finite_mdp::Model>);

#[pymethods]
impl Model {
    #[staticmethod]
    fn from_arrays(
        py: Python,
        transitions: PyReadonlyArray3<f64>,
        rewards: PyReadonlyArray2<f64>,
    ) -> PyResult<Self> {
        let transitions = transitions.as_array();
        let rewards = rewards.as_array();
        let model = py.detach(|| finite_mdp::Model::from_arrays(transitions, rewards));
        Ok(Self(Arc::new(model.map_err(value_error)?)))
    }

    /// `indexes` are each row's state, its action, and SciPy's `indptr` and `indices`.
    #[staticmethod]
    fn from_rows(
        py: Python,
        state_count: usize,
        indexes: [PyReadonlyArray1<usize>; 4],
        probabilities: PyReadonlyArray1<f64>,
        rewards: PyReadonlyArray1<f64>,
    ) -> PyResult<Self> {
        let [states, actions, starts, next] = &indexes;
        let rows = SparseRows {
            states: states.as_slice()?,
            actions: actions.as_slice()?,
            rewards: rewards.as_slice()?,
            starts: starts.as_slice()?,
            next: next.as_slice()?,
            probabilities: probabilities.as_slice()?,
        };
        let model = py.detach(|| finite_mdp::Model::from_rows(state_count, rows));
        Ok(Self(Arc::new(model.map_err(value_error)?)))
    }

    /// The values, the policy, the number of sweeps and the bound on the error.
    fn solve<'py>(
        &self,
        discount: f64,
        method: &str,
        tolerance: f64,
        listener: &Bound<'py, PyAny>,
    ) -> PyResult<(Values<'py>, Actions<'py>, usize, Option<f64>)> {
        let known = METHODS.into_iter().find(|&(name, _)| name == method);
        let unknown = || exception(Error::unknown("method", method, METHODS.map(|(name, _)| name)));
        let (_, method) = known.ok_or_else(unknown)?;
        let solution = self.run(listener, move |model, job| {
            solver(discount, job).method(method).tolerance(tolerance).solve(model)
        })?;
        let py = listener.py();
        let policy = actions(py, &solution.policy);
        Ok((solution.values.into_pyarray(py), policy, solution.sweeps, solution.error_bound))
    }

    fn evaluate<'py>(
        &self,
        policy: Vec<i64>,
        discount: f64,
        listener: &Bound<'py, PyAny>,
    ) -> PyResult<Values<'py>> {
        let policy: Vec<_> =
            policy.into_iter().map(|action| usize::try_from(action).ok()).collect();
        let values = self.run(listener, move |model, _| {
            Solver::new(discount).evaluate_exactly(model, Policy::Deterministic(&policy))
        })?;
        Ok(values.into_pyarray(listener.py()))
    }

    fn q_values<'py>(
        &self,
        py: Python<'py>,
        values: Vec<f64>,
        discount: f64,
    ) -> PyResult<Table<'py, f64>> {
        let table = py.detach(|| Solver::new(discount).q_values(&self.0, &values));
        Ok(table.map_err(value_error)?.into_pyarray(py))
    }

    /// The values and the policy, by time and state.
    fn backward_induction<'py>(
        &self,
        horizon: usize,
        discount: f64,
        final_values: Option<Vec<f64>>,
        listener: &Bound<'py, PyAny>,
    ) -> PyResult<(Table<'py, f64>, Table<'py, i64>)> {
        let plan = self.run(listener, move |model, job| {
            solver(discount, job).backward_induction(model, horizon, final_values.as_deref())
        })?;
        let py = listener.py();
        Ok((plan.values.into_pyarray(py), plan.policy.map(number).into_pyarray(py)))
    }

    /// The gain, the relative values and the policy.
    fn average_reward<'py>(
        &self,
        tolerance: f64,
        listener: &Bound<'py, PyAny>,
    ) -> PyResult<(f64, Values<'py>, Actions<'py>)> {
        let average = self.run(listener, move |model, job| {
            solver(1.0, job).tolerance(tolerance).average_reward(model)
        })?;
        let py = listener.py();
        Ok((average.gain, average.relative_values.into_pyarray(py), actions(py, &average.policy)))
    }
}

impl Model {
    fn run<T: Send + 'static>(
        &self,
        listener: &Bound<PyAny>,
        work: impl FnOnce(&finite_mdp::Model, &Job) -> Result<T, SolveError> + Send + 'static,
    ) -> PyResult<T> {
        let model = Arc::clone(&self.0);
        background::run(listener, move |job| work(&model, job).map_err(Error::input))
    }
}

/// The number of sweeps is not known beforehand, which a total of 0 says.
fn solver(discount: f64, job: &Job) -> Solver<impl FnMut(Sweep)> {
    Solver::new(discount).on_sweep(|sweep| {
        job.observe(Event::Progress { done: sweep.index as u64, total: 0, unit: "sweeps" });
    })
}

fn number(action: &Option<usize>) -> i64 {
    action.map_or(-1, |action| action as i64)
}

fn actions<'py>(py: Python<'py>, policy: &[Option<usize>]) -> Actions<'py> {
    PyArray1::from_iter(py, policy.iter().map(number))
}
