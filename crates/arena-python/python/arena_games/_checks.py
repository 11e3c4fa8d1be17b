"""Checks of users' numbers and arrays, with messages that name the argument."""

from __future__ import annotations

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

LARGEST_SEED = 2**64 - 1


def whole(name: str, value: Any, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def whole_or_none(name: str, value: Any, low: int, high: int) -> int | None:
    return None if value is None else whole(name, value, low, high)


def floats(name: str, values: ArrayLike, dimensions: int) -> NDArray[np.float64]:
    """An array of any numeric type and memory order, in the one form that Rust reads."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked entries: fill them first")
    array = np.asarray(values)
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real
    if array.dtype.kind not in "biufO":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if array.ndim != dimensions:
        raise ValueError(f"{name} must have {dimensions} dimension(s), not the shape {array.shape}")
    return np.require(array, np.float64, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])


def integers(name: str, values: ArrayLike, dimensions: int) -> NDArray[np.int64]:
    array = floats(name, values, dimensions)
    if not np.all((array == np.floor(array)) & (np.abs(array) < 2**53)):
        raise ValueError(f"{name} must hold whole numbers")
    return array.astype(np.int64)
