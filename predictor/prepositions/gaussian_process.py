"""Gaussian process regression on the ticks: the best use of a few hundred or thousand pairs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from predictor.prepositions.arrays import Floats, Integers, sum_by
from predictor.prepositions.background import BACKGROUND_WIDTH, describe, may_consult
from predictor.prepositions.geometry import DIRECTION, GEOMETRY_WIDTH, spread
from predictor.prepositions.scorer import HeldOut, Scorer, favouring_rare_words
from predictor.prepositions.table import Examples, Table

MAX_PAIRS = 2500  # fitting is cubic; of more pairs it uses a sample of the images
_WIDTH = GEOMETRY_WIDTH + BACKGROUND_WIDTH
_GEOMETRY_WEIGHT = 0.3
_BACKGROUND_WEIGHT = 0.3
_NOISE = 1.0
_SHARED_NOISE = 0.3  # the part that more answers for the same pair do not average away


@dataclass(frozen=True)
class GaussianProcess(Scorer):
    centre: Floats
    scale: Floats
    points: Floats
    point_labels: Integers
    weights: Floats
    shares: Floats

    SHAPES = {
        "centre": (_WIDTH,),
        "scale": (_WIDTH,),
        "points": ("points", _WIDTH),
        "point_labels": ("points", 2),
        "weights": ("points", "words"),
        "shares": ("words",),
    }

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        return cls.fit_and_hold_out(examples)[0]

    @classmethod
    def fit_and_hold_out(cls, examples: Examples) -> tuple[Self, HeldOut]:
        rows = _sample(examples)
        examples = examples[rows]
        first, groups = examples.distinct
        table, answers = examples.table[first], np.bincount(groups)
        targets = sum_by(groups, examples.ticks, len(first)) / answers[:, None]

        described = describe(table, with_background=True)
        centre, scale = described.mean(axis=0), _scale(described)
        if not may_consult(examples):
            scale[GEOMETRY_WIDTH:] = 0
        points = _placed(described, centre, scale)
        covariance = _kernel(points, table.labels, points, table.labels)
        noise = _NOISE * (_SHARED_NOISE + (1 - _SHARED_NOISE) / answers)
        covariance[np.diag_indices(len(first))] += noise
        inverse = _inverse(covariance)
        weights = inverse @ (targets - examples.shares).astype(np.float32)

        # Leaving an image out has a closed form (Rasmussen and Williams 2006, section 5.4.2).
        images = examples.images[first]
        for own in map(np.flatnonzero, np.unique(images)[:, None] == images):
            targets[own] -= np.linalg.solve(inverse[np.ix_(own, own)], weights[own])
        fitted = cls(centre, scale, points, table.labels, weights, examples.shares)
        return fitted, HeldOut(rows, fitted._log_probabilities(targets[groups]))

    def scores(self, table: Table) -> Floats:
        points = _placed(describe(table, with_background=True), self.centre, self.scale)
        near = _kernel(points, table.labels, self.points, self.point_labels)
        return self._log_probabilities(near @ self.weights + self.shares)

    def _log_probabilities(self, estimates: Floats) -> Floats:
        """Regression overshoots 0 and 1; bend it back inside without changing the order."""
        positive = estimates.clip(min=0) + 0.1 * self.shares + 1e-4
        bent = np.where(positive < 0.7, positive, 1 - 0.3 * np.exp((0.7 - positive) / 0.3))
        return favouring_rare_words(bent, self.shares)


def _sample(examples: Examples) -> Integers:
    """The rows of at most MAX_PAIRS different pairs, image by image in a fixed random order."""
    first, groups = examples.distinct
    order = np.argsort(examples.folds(len(examples))[first], kind="stable")
    return np.flatnonzero(np.isin(groups, order[:MAX_PAIRS]))


def _scale(described: Floats) -> Floats:
    """Geometry's columns count alike; the background's keep their proportions."""
    boxes, background = np.split(described, [GEOMETRY_WIDTH], axis=1)
    each = np.sqrt(_GEOMETRY_WEIGHT / GEOMETRY_WIDTH) / spread(boxes)
    together = np.sqrt(_BACKGROUND_WEIGHT / (background.var(axis=0).sum() + 0.01))
    return np.concatenate([each, np.full(BACKGROUND_WIDTH, together)], dtype=np.float32)


def _placed(described: Floats, centre: Floats, scale: Floats) -> Floats:
    points = (described - centre) * scale
    limit = 3 * (_GEOMETRY_WEIGHT / GEOMETRY_WIDTH) ** 0.5
    points[:, :GEOMETRY_WIDTH] = points[:, :GEOMETRY_WIDTH].clip(-limit, limit)
    return points


def _kernel(points: Floats, labels: Integers, others: Floats, other_labels: Integers) -> Floats:
    """Pairs are alike when their boxes are, and more so for each label that they share."""
    near = _closeness(points, others)
    shared = (labels[:, :1] == other_labels[:, 0]).astype(np.float32)
    shared += labels[:, 1:] == other_labels[:, 1]
    near *= 1 + 0.15 * shared
    near += 0.05 * shared
    # Direction alone settles many answers, and must not drown among the other columns.
    near += 0.4 * _closeness(5.5 * points[:, DIRECTION], 5.5 * others[:, DIRECTION])
    return near


def _closeness(points: Floats, others: Floats) -> Floats:
    """exp(-distance²) from each point to each other one."""
    exponent: Floats = (2 * points) @ others.T
    exponent -= (points**2).sum(axis=1)[:, None]
    exponent -= (others**2).sum(axis=1)
    return np.exp(exponent, out=exponent)


def _inverse(covariance: Floats) -> Floats:
    from scipy.linalg import inv

    inverse: Floats = inv(covariance, overwrite_a=True, check_finite=False)
    return inverse
