//! Our errors as Python's exceptions.

use std::fmt::Display;

use arena_contest::Error;
use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};

pub(crate) fn exception(error: Error) -> PyErr {
    match error {
        Error::Input(cause) => value_error(cause),
        other => PyRuntimeError::new_err(other.to_string()),
    }
}

pub(crate) fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
