"""Array types and grouped sums that the statistics share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]


def sums(group: Ints, values: Numbers, groups: int) -> Floats:
    """Add up ``values`` (..., n) by ``group`` (n,), giving (..., groups)."""
    if values.ndim > 1:
        return np.stack([sums(group, row, groups) for row in values])
    return np.bincount(group, values, groups).astype(float, copy=False)


def ratio(above: Numbers, below: Numbers | float) -> Floats:
    """``above / below``, and NaN where there is nothing to divide by."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(np.asarray(below) > 1e-9, above / below, np.nan)


def cells(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """The distinct (first, second) combinations in order, and which one each entry is."""
    width = int(second.max(initial=0)) + 1
    keys, cell = np.unique(first.astype(np.int64) * width + second, return_inverse=True)
    return keys // width, keys % width, cell


def plain(value: float) -> float | None:
    """A number as JSON has it: null in place of NaN."""
    return None if value != value else float(value)
