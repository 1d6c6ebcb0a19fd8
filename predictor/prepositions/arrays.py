"""Array types and the few array operations that several models need."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def log_softmax(scores: Floats) -> Floats:
    """Shift each row of log scores so that its probabilities sum to one."""
    shifted: Floats = scores - scores.max(axis=-1, keepdims=True)
    shifted -= np.log(np.exp(shifted).sum(axis=-1, keepdims=True))
    return shifted


def sigmoid(log_odds: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)


def sum_by(groups: Integers, values: Floats | Flags, size: int) -> Floats:
    """Add up the rows of ``values`` (n, k) within each of ``size`` groups: (size, k)."""
    sums = np.empty((size, values.shape[1]))
    for column in range(values.shape[1]):
        sums[:, column] = np.bincount(groups, values[:, column], size)
    return sums


def look_up(keys: Integers, rows: Floats, wanted: Integers) -> Floats:
    """The row of each wanted key, from sorted ``keys``; zeros for a key that is not there."""
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    found: Floats = rows[places] * (keys[places] == wanted)[:, None]
    return found


def ranking(scores: Floats, commonness: Floats) -> Integers:
    """Columns of each row, best first. Ties go to the commoner word, then the earlier one."""
    return np.lexsort((np.broadcast_to(-commonness, scores.shape), -scores), axis=-1)
