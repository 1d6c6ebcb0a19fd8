"""Resampling by image: answers about one photo are not independent of each other."""

import numpy as np

from predictor.agreement.arrays import Floats, Ints
from predictor.agreement.table import AnswerTable

RESAMPLES = 1000
MIN_IMAGES = 5
MAX_BUNDLES = 2000

Interval = tuple[float, float]


def resample(table: AnswerTable, resamples: int) -> tuple[Ints, Floats]:
    """Each answer's bundle, and (resamples, bundles): how often each bundle is drawn.

    A bundle is one image. Past ``MAX_BUNDLES`` images, they are dealt at random into that many
    bundles, which leaves the variance as it is and bounds the cost.
    """
    chance = np.random.default_rng(0)
    images, image = np.unique(table.image_of[table.item], return_inverse=True)
    bundles = min(len(images), MAX_BUNDLES)
    bundle = (chance.permutation(len(images)) % bundles)[image]
    if bundles < MIN_IMAGES:
        resamples = 0
    draws = np.empty((resamples, bundles))
    for row in draws:
        row[:] = np.bincount(chance.integers(bundles, size=bundles), minlength=bundles)
    return bundle, draws


def interval(values: Floats) -> Interval | None:
    """The middle 95% of the resampled values, unless most of them are undefined."""
    defined = values[np.isfinite(values)]
    if len(defined) <= len(values) / 2:
        return None
    low, high = np.quantile(defined, [0.025, 0.975])
    return float(low), float(high)
