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
    probabilities: Floats = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return probabilities


def sum_by(groups: Integers, values: Floats | Flags, size: int) -> Floats:
    """Add up the rows of ``values`` (n, k) within each of ``size`` groups: (size, k)."""
    width = values.shape[1]
    rows, columns = np.divmod(np.flatnonzero(values), width)  # ticks are mostly zeros
    sums = np.bincount(groups[rows] * width + columns, values[rows, columns], size * width)
    return sums.astype(np.float64, copy=False).reshape(size, width)


def look_up(keys: Integers, rows: Floats, wanted: Integers) -> Floats:
    """The row of each wanted key, from sorted ``keys``; zeros for a key that is not there."""
    places = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
    found: Floats = rows[places] * (keys[places] == wanted)[:, None]
    return found


def ranking(scores: Floats, commonness: Floats) -> Integers:
    """Columns of each row, best first. Ties go to the commoner word, then the earlier one."""
    return np.lexsort((np.broadcast_to(-commonness, scores.shape), -scores), axis=-1)


def sum_elsewhere(keys: Integers, images: Integers, values: Flags) -> Floats:
    """For each row, the sum of ``values`` over rows with its key in other images: (n, k)."""
    distinct, groups = np.unique(keys, return_inverse=True)
    shares, own = np.unique(images * len(distinct) + groups, return_inverse=True)
    return sum_by(groups, values, len(distinct))[groups] - sum_by(own, values, len(shares))[own]


def clustered_error(values: Floats, images: Integers) -> float:
    """The standard error of the mean, where rows of one image are not independent."""
    count = len(np.unique(images))
    if count < 2:
        return float("inf")
    deviations = np.bincount(images, values - values.mean())
    return float(np.sqrt(deviations @ deviations * count / (count - 1)) / len(values))
