"""Fit a model of a given kind, and calibrate it on images that it has not seen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, clustered_error, ranking
from predictor.prepositions.calibration import Calibration
from predictor.prepositions.kinds import AUTO, checked_kind
from predictor.prepositions.model import Model
from predictor.prepositions.scorers import SCORERS
from predictor.prepositions.table import Examples
from predictor.scene import Pair

_NETWORK_FROM = 600  # rows; with fewer it never wins
_PROCESS_UP_TO = 4000  # different pairs; of more, its sample leaves out too much
ENOUGH_UNASSISTED = 30


class Validated(NamedTuple):
    """A model, with what it did for training rows while their images were held out."""

    model: Model
    rows: Integers
    choices: Integers  # its first choice
    errors: Floats  # the squared error of its probabilities


def train(pairs: Sequence[Pair], kind: str = AUTO, *, background: bool = True) -> Model:
    """Learn from the pairs that have prepositions. The same pairs give the same model.

    Without ``background``, no model consults the shipped Visual Genome network.
    """
    checked_kind(kind)
    return train_and_validate(Examples.of(pairs, background), kind).model


def train_and_validate(examples: Examples, kind: str) -> Validated:
    import scipy.linalg  # noqa: F401  # so that the limit below reaches its threads too
    from threadpoolctl import threadpool_limits

    # The matrices are small: BLAS threads only fight each other, and the server, for the cores.
    with threadpool_limits(1, "blas"):
        best, *rivals = (_fit(examples, k) for k in (_rivals(examples) if kind == AUTO else [kind]))
    for rival in rivals:
        if clearly_better(rival, best, examples.images):
            best = rival
    return best


def _rivals(examples: Examples) -> list[str]:
    """The kinds worth trying at this size, the usual winner first."""
    kinds = ["gaussian-process"] if len(examples.distinct[0]) <= _PROCESS_UP_TO else []
    kinds += ["network"] if len(examples) >= _NETWORK_FROM else []
    return [*kinds, "smoothed-bayes", "naive-bayes"]


def _fit(examples: Examples, kind: str) -> Validated:
    scorer, (rows, scores) = SCORERS[kind].fit_and_hold_out(examples)
    # People drift toward a suggestion, so their agreeing with it proves little.
    unassisted = ~examples.assisted[rows]
    if unassisted.sum() >= ENOUGH_UNASSISTED:
        rows, scores = rows[unassisted], scores[unassisted]
    ticks, choices = examples.ticks[rows], ranking(scores, examples.counts)[:, 0]
    calibration = Calibration.fit(scores, choices, ticks)
    errors = ((calibration.probabilities(scores, choices) - ticks) ** 2).sum(axis=1)
    model = Model(kind, examples.words, examples.labels, examples.counts, scorer, calibration)
    return Validated(model, rows, choices, errors)


def clearly_better(rival: Validated, best: Validated, images: Integers) -> bool:
    """By more than a standard error: on a few images the better score is often luck."""
    rows, theirs, ours = np.intersect1d(rival.rows, best.rows, return_indices=True)
    gains = best.errors[ours] - rival.errors[theirs]
    return len(rows) > 0 and bool(gains.mean() > clustered_error(gains, images[rows]))
